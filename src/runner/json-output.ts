// JSON as R and Python write it, which has no one way to spell a number that is not finite.
import { UserError } from "../core/errors.ts";
import { NON_FINITE } from "../core/json.ts";
import { isRecord } from "../core/result.ts";

const TO_MEND = /"|-?Infinity|NaN|(?<![\d.eE+-])-?\d{16,}(?![\d.eE])/g;
/** Stands for a bare NaN while the text is parsed. */
const BARE_NAN = "\0NaN\0";
const SPELLINGS = new Map([...NON_FINITE, ["NA", Number.NaN]]);

/** A place that holds a value. */
type Slot = [holder: Record<string, unknown>, key: string | number];

/** `naIsNumber` is for R's jsonlite, which writes "NA" only for a missing number. Undefined if it is not JSON. */
export function parseForeignJson(text: string, naIsNumber: boolean): unknown {
  const json = mendNumbers(text);
  const top: Record<string, unknown> = {};
  try {
    top.value = JSON.parse(json);
  } catch {
    return undefined;
  }
  if (/"(-?Inf|NaN|NA|\\u0000NaN\\u0000)"/.test(json)) readSpellings([[top, "value"]], naIsNumber);
  return top.value;
}

function mendNumbers(text: string): string {
  const pieces: string[] = [];
  let copied = 0;
  TO_MEND.lastIndex = 0;
  for (let match = TO_MEND.exec(text); match; match = TO_MEND.exec(text)) {
    const [token] = match;
    if (token === '"') TO_MEND.lastIndex = endOfString(text, match.index);
    else if (/\d/.test(token)) checkDigits(token);
    else {
      pieces.push(
        text.slice(copied, match.index),
        token === "NaN" ? JSON.stringify(BARE_NAN) : token.replace("Infinity", "1e999"),
      );
      copied = TO_MEND.lastIndex;
    }
  }
  return pieces.join("") + text.slice(copied);
}

/** A regular expression would overflow its stack on a string with millions of escapes. */
function endOfString(text: string, start: number): number {
  for (let quote = text.indexOf('"', start + 1); quote >= 0; quote = text.indexOf('"', quote + 1)) {
    let backslashes = 0;
    while (text[quote - 1 - backslashes] === "\\") backslashes++;
    if (backslashes % 2 === 0) return quote + 1;
  }
  return text.length;
}

function checkDigits(token: string): void {
  if (Number.isFinite(Number(token)) && BigInt(token) === BigInt(Number(token))) return;
  throw new UserError({ cause: `A double cannot store ${token} faithfully.`, remedy: "Write it as a string." });
}

/** Slots that hold the same thing, such as one column of all rows, are read together: "Inf" among labels is one. */
function readSpellings(slots: Slot[], naIsNumber: boolean): void {
  const values = slots.map(([holder, key]) => holder[key]);
  const hasNumbers = values.some(isNumber);
  const hasLabels = values.some(isLabel);
  // Lists that mix labels and numbers are a table's rows, so their items go together by position.
  const areRows =
    slots.length > 1 && values.some((value) => Array.isArray(value) && value.some(isLabel) && value.some(isNumber));
  const groups = new Map<string, Slot[]>();
  for (const [index, value] of values.entries()) {
    const [holder, key] = slots[index];
    if (value === BARE_NAN) holder[key] = Number.NaN;
    else if (typeof value === "string") {
      if (!hasLabels && (value !== "NA" || hasNumbers || naIsNumber)) holder[key] = SPELLINGS.get(value);
    } else if (typeof value === "object" && value !== null) {
      for (const [inner, item] of Object.entries(value)) {
        // Records side by side under names, as in R's named lists, are rows too.
        const id = Array.isArray(value) && !areRows ? `list ${index}` : isRecord(item) ? "records" : `field ${inner}`;
        if (!groups.has(id)) groups.set(id, []);
        groups.get(id)?.push([value as Slot[0], inner]);
      }
    }
  }
  for (const group of groups.values()) readSpellings(group, naIsNumber);
}

function isNumber(value: unknown): boolean {
  return typeof value === "number" || value === BARE_NAN;
}

function isLabel(value: unknown): boolean {
  return typeof value === "string" && value !== BARE_NAN && !SPELLINGS.has(value);
}
