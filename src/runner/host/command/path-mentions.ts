import { patternOf } from "../../../core/text.ts";

/** Finds this absolute path in a text, but not a longer name that begins as it does. */
export function mentionsOf(path: string): RegExp {
  // One as short as /data or /code may also stand within another path, or be the end tag of some HTML.
  const start = /^\/[^/]+\/?$/.test(path) ? String.raw`(?<![\w./-])(?!(?<=<)/\w+>)` : "";
  const end = /[\\/]$/.test(path) ? "" : String.raw`(?![\w-]|\.\w)`;
  return new RegExp(start + patternOf(path) + end, "g");
}
