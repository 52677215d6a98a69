import { UserError } from "../../core/errors.ts";
import { NON_FINITE } from "../../core/json.ts";

const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|-?Infinity|NaN|-?\d[\d.eE+-]*/g;

/** Reads a command's JSON, with non-finite numbers as our strings or as the bare words that Python writes. */
export function parseCommandOutput(stdout: string): unknown {
  const json = stdout.replace(TOKEN, (token) => {
    if (/^-?\d{16,}$/.test(token) && BigInt(token) !== BigInt(Math.min(Math.max(Number(token), -1e308), 1e308))) {
      const cause = `The command printed ${token}, which a double cannot store faithfully.`;
      throw new UserError({ cause, remedy: "Print it as a string." });
    }
    return /^-?[IN]/.test(token) ? `"${token.replace("Infinity", "Inf")}"` : token;
  });
  try {
    return JSON.parse(json.trim(), (_key, value) => NON_FINITE.get(value) ?? value);
  } catch {
    throw new UserError({
      cause: `The command's output is not JSON: ${stdout.trim() ? JSON.stringify(stdout.slice(0, 80)) : "it is empty"}.`,
      remedy: "Print one JSON value on stdout, and send other messages to stderr.",
    });
  }
}
