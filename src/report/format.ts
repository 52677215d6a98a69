import { UserError } from "../core/errors.ts";
import { type Html, raw } from "./html.ts";

const FORMAT = /^(?:(fixed|sig|percent)\s*(?:\(\s*(\d\d?)\s*\))?|int)$/;
const DEFAULT_DIGITS: Record<string, number> = { fixed: 2, sig: 3, percent: 0 };

/** A number as a page shows it. Without a format it keeps up to `digits` significant digits. */
export function formatNumber(value: number, format: string | undefined, digits: number): Html {
  const text = format ? applyFormat(value, format) : general(value, digits);
  if (!Number.isFinite(value)) return raw(String(value).replace("Infinity", "∞").replace("-", "−"));
  const signed = text.replace(/^-(?=[0.]*%?$)/, "").replaceAll("-", "−");
  return raw(signed.replace(/e\+?(.*)/, "\u00a0×\u00a010<sup>$1</sup>"));
}

function general(value: number, digits: number): string {
  if (Number.isSafeInteger(value)) return String(value);
  return significant(value, digits, true).replace(/(\.\d*?)0*(?=e|$)/, (_, kept) => (kept === "." ? "" : kept));
}

function applyFormat(value: number, format: string): string {
  const match = FORMAT.exec(format.trim());
  const [, name, given] = match ?? [];
  const digits = given === undefined ? DEFAULT_DIGITS[name] : Number(given);
  if (!match || (name === "sig" && digits === 0)) {
    throw new UserError({ cause: `Unknown format "${format}".`, remedy: "Use fixed(2), sig(3), percent(1) or int." });
  }
  if (name === "fixed") return value.toFixed(digits);
  if (name === "percent") return `${(100 * value).toFixed(digits)}%`;
  if (name === "sig") return significant(value, digits, false);
  return value.toFixed(0).replace(/(?<![.e]\d*)\B(?=(\d{3})+$)/g, ",");
}

function significant(value: number, digits: number, keepsWholePart: boolean): string {
  const rounded = Number(value.toPrecision(digits));
  const size = Math.abs(rounded);
  if (size !== 0 && (size < 1e-4 || size >= 1e7)) return value.toExponential(digits - 1);
  const text = value.toPrecision(digits);
  if (!text.includes("e")) return text;
  return (keepsWholePart ? value : rounded).toFixed(0);
}
