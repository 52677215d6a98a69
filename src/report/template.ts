// Markdown compiles to a template, which depends on nothing but its text and so can be cached. Whatever depends
// on other pages or on results is a slot, filled in at every build.

/** Markdown replaces this character in its input, so it cannot occur in the user's text. */
export const SLOT_MARK = "\0";

export const LABEL = /^(eq|fig|tbl|sec)-/;

export interface CitedItem {
  key: string;
  prefix: string;
  suffix: string;
  omitsAuthor: boolean;
}

/** Each string of markup here may itself hold slots. */
export type SlotContent =
  | { type: "heading"; level: number; id: string; isLabelled: boolean; isNumbered: boolean; markup: string }
  | { type: "equation"; label: string }
  | { type: "float"; label: string; body: string; caption: string }
  | { type: "table"; head: string[]; rows: string[][]; align: (string | undefined)[] }
  | { type: "value"; path: string; format?: string }
  | { type: "mention"; key: string }
  | { type: "citation"; items: CitedItem[] }
  | { type: "link"; target: string }
  | { type: "claims"; prefix: string };

export type Slot = SlotContent & { line: number };
export type SlotOf<Type extends Slot["type"]> = Extract<Slot, { type: Type }>;

export interface Template {
  markup: string;
  slots: Slot[];
  problems: { line: number; cause: string; remedy?: string }[];
}
