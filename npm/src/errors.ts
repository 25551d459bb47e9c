/** Every error of the library is one of these. Its `name` is the exception that the same call throws in Java. */
export class JMSException extends Error {
  override name = "JMSException";
}
export class IllegalArgumentException extends JMSException {
  override name = "IllegalArgumentException";
}
export class IllegalStateException extends JMSException {
  override name = "IllegalStateException";
}
export class InvalidClientIDException extends JMSException {
  override name = "InvalidClientIDException";
}
export class InvalidDestinationException extends JMSException {
  override name = "InvalidDestinationException";
}
export class InvalidSelectorException extends JMSException {
  override name = "InvalidSelectorException";
}
export class MessageFormatException extends JMSException {
  override name = "MessageFormatException";
}
export class MessageNotWriteableException extends JMSException {
  override name = "MessageNotWriteableException";
}
export class NullPointerException extends JMSException {
  override name = "NullPointerException";
}
export class NumberFormatException extends JMSException {
  override name = "NumberFormatException";
}
export class TransactionRolledBackException extends JMSException {
  override name = "TransactionRolledBackException";
}
export class UnsupportedOperationException extends JMSException {
  override name = "UnsupportedOperationException";
}

export type StoreFailure =
  "unavailable" | "locked" | "taken-over" | "deleted" | "released" | "full" | "damaged" | "newer-version" | "browser";

/** The store cannot be opened, or is lost. */
export class StoreException extends JMSException {
  override name = "StoreException";
  readonly code: StoreFailure;

  constructor(code: StoreFailure, message: string) {
    super(message);
    this.code = code;
  }
}

const CLASSES: Record<string, typeof JMSException> = {
  IllegalArgumentException,
  IllegalStateException,
  InvalidClientIDException,
  InvalidDestinationException,
  InvalidSelectorException,
  MessageFormatException,
  NullPointerException,
  NumberFormatException,
  TransactionRolledBackException,
  UnsupportedOperationException,
};

/** @internal */
export function jmsError(name: string, message: string): JMSException {
  return new (CLASSES[name] ?? JMSException)(message);
}

/** @internal */
export function storeError(code: StoreFailure, message: string): StoreException {
  return new StoreException(code, message.charAt(0).toUpperCase() + message.slice(1));
}
