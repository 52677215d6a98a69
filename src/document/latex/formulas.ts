import { type Inlines, inStyle } from "../nodes.ts";

const SIGNS: Record<string, string> = {
  ast: "*",
  star: "*",
  dagger: "†",
  dag: "†",
  ddagger: "‡",
  pm: "±",
  times: "×",
  le: "≤",
  leq: "≤",
  ge: "≥",
  geq: "≥",
  "%": "%",
  ",": "\u202f",
  ";": " ",
  " ": " ",
  "!": "",
};

/**
 * A table's scripts write a minus, a number or its stars as a formula. As text, those match the digits beside them, and
 * their columns can be aligned. Undefined for any other formula.
 */
export function asPlainFigures(tex: string): Inlines {
  const text = tex
    .replace(/\\phantom\{[^{}]*\}|\\([a-z]+|.)/g, (command, name) => (name ? (SIGNS[name] ?? command) : ""))
    .replace(/\{([,.]?)\}/g, "$1");
  const [, figures, braced, single, closing] =
    /^([-+\d\s.,;()[\]<>=%*±×≤≥]*)(?:\^\s*(?:\{([-+\d\s,*†‡]*)\}|([\d*†‡]))(\)?))?\s*$/.exec(text) ?? [];
  if (figures === undefined) return undefined;
  const raised = (braced ?? single ?? "").replaceAll(" ", "").replaceAll("-", "−");
  return [figures.trim().replaceAll("-", "−"), raised && inStyle("superscript", raised), closing];
}
