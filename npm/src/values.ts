import { check, describe, oneOf } from "./checks.ts";
import { MessageFormatException } from "./errors.ts";

/** A property, or an entry of a map. Only a map can hold bytes. */
export type Value = null | boolean | number | bigint | string | Uint8Array;

/** Java's types, and how each is read. A long is a bigint only where a number could not hold it exactly. */
export interface ValueOfType {
  boolean: boolean;
  byte: number;
  short: number;
  int: number;
  long: number | bigint;
  float: number;
  double: number;
  string: string | null;
  bytes: Uint8Array | null;
}
export type ValueType = keyof ValueOfType;

/** @internal In the order of `TYPES` in crates/js/src/values.rs. */
export const VALUE_TYPES = ["boolean", "byte", "short", "int", "long", "float", "double", "string", "bytes"] as const;
const [BOOLEAN, BYTE, SHORT, INT, LONG, FLOAT, DOUBLE, STRING, BYTES, NULL] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];

/** A value with the Java type that it is to have. See {@link typed}. */
export class TypedValue {
  readonly type: ValueType;
  readonly value: Value;

  /** @internal */
  constructor(type: ValueType, value: Value) {
    this.type = type;
    this.value = value;
  }
}

/** Chooses a value's Java type. Otherwise a whole number is an int or else a long, and any other number a double. */
export function typed<T extends ValueType>(type: T, value: NonNullable<ValueOfType[T]>): TypedValue {
  if (!fits(value, typeNumber(type))) throw new MessageFormatException(`${describe(value)} is not a valid ${type}`);
  return new TypedValue(type, value);
}

function fits(value: unknown, type: number): boolean {
  const natural = naturalType(value);
  const number = value as number;
  if (type === BYTE) return natural === INT && number >= -128 && number < 128;
  if (type === SHORT) return natural === INT && number >= -32768 && number < 32768;
  if (type === FLOAT || type === DOUBLE) return typeof value === "number";
  return natural === type || (type === LONG && natural === INT);
}

/** @internal No type is null's. */
export function typeNumber(type: ValueType | undefined): number {
  if (type === undefined) return NULL;
  check(type, oneOf(VALUE_TYPES), "The type");
  return VALUE_TYPES.indexOf(type);
}

/** @internal The type that a value has unless told otherwise. Undefined if a message cannot hold it. */
export function naturalType(value: unknown): number | undefined {
  switch (typeof value) {
    case "string":
      return value.isWellFormed() ? STRING : undefined;
    case "number":
      return Object.is(value | 0, value) ? INT : value && Number.isSafeInteger(value) ? LONG : DOUBLE;
    case "boolean":
      return BOOLEAN;
    case "bigint":
      return BigInt.asIntN(64, value) === value ? LONG : undefined;
    default:
      return value === null ? NULL : value instanceof Uint8Array ? BYTES : undefined;
  }
}
