/// <reference lib="esnext.disposable" preserve="true" />

export { deleteStore, openBroker } from "./open.ts";
export {
  IllegalArgumentException,
  IllegalStateException,
  InvalidClientIDException,
  InvalidDestinationException,
  InvalidSelectorException,
  JMSException,
  MessageFormatException,
  MessageNotWriteableException,
  NullPointerException,
  NumberFormatException,
  StoreException,
  TransactionRolledBackException,
  UnsupportedOperationException,
} from "./errors.ts";
export { typed } from "./values.ts";

export type { Broker, BrokerStatus, DurableSubscription, Stats } from "./broker.ts";
export type { Connection } from "./connection.ts";
export type { Consumer, MessageListener } from "./consumer.ts";
export type { StoreFailure } from "./errors.ts";
export type { Message, ReceivedBody } from "./message.ts";
export type * from "./options.ts";
export type { Body, Producer } from "./producer.ts";
export type { AcknowledgeMode, Session } from "./session.ts";
export type { TypedValue, Value, ValueOfType, ValueType } from "./values.ts";
