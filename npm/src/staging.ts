// Gives the core the parts of a message, one by one, ahead of the call that uses them.

import { BodyKind, type Core, Header } from "../bindings/core.js";
import { describe, isPlainObject } from "./checks.ts";
import { MessageFormatException } from "./errors.ts";
import type { SendOptions } from "./options.ts";
import { TypedValue, VALUE_TYPES, naturalType } from "./values.ts";

const NO_BYTES = new Uint8Array();

export function stageHeaders(core: Core, headers: SendOptions): void {
  const { correlationId, type, replyTo, groupId, groupSequence, to } = headers;
  if (correlationId !== undefined) core.stageHeader(Header.CorrelationId, correlationId);
  if (type !== undefined) core.stageHeader(Header.Type, type);
  if (replyTo !== undefined) core.stageHeader(Header.ReplyTo, replyTo);
  if (groupId !== undefined) core.stageHeader(Header.GroupId, groupId);
  if (groupSequence) core.stageHeader(Header.GroupSequence, groupSequence);
  if (to !== undefined) core.stageHeader(Header.To, to);
}

/** Any body but text. */
export function stageBody(core: Core, body: unknown): void {
  if (body === undefined) return;
  if (body === null) return core.stageBody(BodyKind.NullText, NO_BYTES);
  if (body instanceof ArrayBuffer) return core.stageBody(BodyKind.Bytes, new Uint8Array(body));
  if (ArrayBuffer.isView(body)) {
    return core.stageBody(BodyKind.Bytes, new Uint8Array(body.buffer, body.byteOffset, body.byteLength));
  }
  if (!isPlainObject(body)) {
    throw new MessageFormatException(`A body is a string, bytes or a flat plain object, not ${describe(body)}`);
  }
  core.stageBody(BodyKind.Map, NO_BYTES);
  stageEntries(core, true, body);
}

/** Properties, or the entries of a map. An undefined one is left out, as in JSON. */
export function stageEntries(core: Core, inBody: boolean, entries: Readonly<Record<string, unknown>>): void {
  for (const name in entries) {
    const value = entries[name];
    if (value instanceof TypedValue) {
      core.stageEntry(inBody, name, VALUE_TYPES.indexOf(value.type), value.value);
    } else if (value !== undefined) {
      const type = naturalType(value);
      if (type === undefined) {
        const what = inBody ? "The map entry" : "The property";
        throw new MessageFormatException(
          `${what} ${name} cannot hold ${describe(value)}. Send nested data as JSON text`,
        );
      }
      core.stageEntry(inBody, name, type, value);
    }
  }
}
