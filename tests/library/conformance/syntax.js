// The lines and literals of a case, as tests/conformance/README.md describes them.

const STRING = String.raw`"(?:[^"\\]|\\.)*"`;
const TOKEN = new RegExp(`(?:${STRING}|[^ "])+`, "g");

export function parse(text) {
  const lines = text.split("\n").map((line, index) => ({ number: index + 1, text: line.trim() }));
  return lines
    .filter(({ text }) => text && !text.startsWith("#"))
    .map((line) => ({ ...line, ...parseCall(line.text) }));
}

function parseCall(text) {
  const [words, options] = [[], new Map()];
  let result;
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (token === "=>") {
      result = text.slice(index + 2).trim();
      break;
    }
    const [, key, value] = /^([^"=]+)=(.+)$/.exec(token) ?? [];
    if (key) options.set(key, value);
    else words.push(token);
  }
  return { op: words[0], args: words.slice(1), options, result };
}

export const unquote = (token) =>
  token?.startsWith('"') ? token.slice(1, -1).replace(/\\(.)/g, (_, c) => (c === "n" ? "\n" : c)) : token;
export const quote = (text) => `"${text.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
export const formatName = (name) => (/^[\w.*>:-]+$/.test(name) ? name : quote(name));
export const list = (items) => items.join(", ") || "nothing";

export function parseValue(token, typed) {
  if (token.startsWith('"')) return unquote(token);
  if (["null", "true", "false"].includes(token)) return JSON.parse(token);
  const [type, digits] = token.includes(":") ? token.split(":") : [token.includes(".") ? "double" : "int", token];
  if (type === "bytes") return Uint8Array.from(digits.match(/../g) ?? [], (pair) => parseInt(pair, 16));
  return typed(type, type === "long" ? BigInt(digits) : Number(digits));
}

export const formatBytes = (bytes) =>
  `bytes:${Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("")}`;

export function formatValue(typedValue) {
  if (!typedValue) return "null";
  const { type, value } = typedValue;
  if (type === "string") return quote(value);
  if (type === "bytes") return formatBytes(value);
  const text = type === "float" || type === "double" ? formatReal(value, type) : String(value);
  return ["boolean", "int", "double"].includes(type) ? text : `${type}:${text}`;
}

/** As Java prints it: the fewest digits that tell it apart, with an exponent outside 0.001 to 10,000,000. */
function formatReal(value, type) {
  if (!Number.isFinite(value)) return String(value);
  const withPoint = (digits) => (digits.includes(".") ? digits : `${digits}.0`);
  if (value === 0) return Object.is(value, 0) ? "0.0" : "-0.0";
  const candidates = Array.from({ length: 8 }, (_, index) => Number(value.toPrecision(index + 2)));
  const shortest = type === "float" ? candidates.find((it) => Math.fround(it) === value) : value;
  if (Math.abs(value) >= 1e-3 && Math.abs(value) < 1e7) return withPoint(String(shortest));
  const [digits, exponent] = shortest.toExponential().split("e");
  return `${withPoint(digits)}E${Number(exponent)}`;
}
