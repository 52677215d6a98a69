// Results are stored as JSON that keeps every double: JSON.parse reads 1e999 as Infinity and -0 as -0.
// NaN has no such spelling, so it is a marked string, and a real string that starts with the mark gets a second.
import { UserError } from "./errors.ts";

const MARK = "\0";
const DEEPEST = 200;

export type Path = (string | number)[];

export function encodeResult(result: unknown): string {
  const path: Path = [];

  function encodeAt(key: string | number, value: unknown): string {
    if (path.push(key) > DEEPEST) throw unstorable(path.slice(0, 3), "nested without end");
    const text = encode(value);
    path.pop();
    return text;
  }

  function encode(value: unknown): string {
    if (typeof value === "number") return encodeNumber(value);
    if (typeof value === "string") return JSON.stringify(value.startsWith(MARK) ? MARK + value : value);
    if (typeof value === "boolean" || value === null) return String(value);
    if (Array.isArray(value)) return `[${Array.from(value, (item, index) => encodeAt(index, item)).join()}]`;
    if (!isRecord(value)) {
      throw unstorable(path, value === undefined ? "undefined" : `of type ${Object(value).constructor?.name}`);
    }
    const fields = Object.keys(value).map((key) => `${JSON.stringify(key)}:${encodeAt(key, value[key])}`);
    return `{${fields.join()}}`;
  }

  return encode(result);
}

export function decodeResult<T = unknown>(text: string): T {
  if (!text.includes('"\\u0000')) return JSON.parse(text);
  return JSON.parse(text, (_key, value) => {
    if (typeof value !== "string" || !value.startsWith(MARK)) return value;
    return value === `${MARK}NaN` ? Number.NaN : value.slice(1);
  });
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && [Object.prototype, null].includes(Object.getPrototypeOf(value));
}

function encodeNumber(value: number): string {
  if (Number.isFinite(value)) return Object.is(value, -0) ? "-0" : String(value);
  return Number.isNaN(value) ? JSON.stringify(`${MARK}NaN`) : value > 0 ? "1e999" : "-1e999";
}

function unstorable(path: Path, what: string): UserError {
  return new UserError({
    cause: `${["result", ...path].join(".")} is ${what}, which cannot be stored faithfully.`,
    remedy: "Return numbers, strings, booleans, null, arrays and plain objects. Array.from converts a typed array.",
  });
}
