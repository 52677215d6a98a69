/** Markup that is safe to write into a page as it is. */
export class Html {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

export type Content = Html | string | number | false | null | undefined | Content[];

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/** A template in which every string is escaped, so that users' text stays text. */
export function html(strings: TemplateStringsArray, ...values: Content[]): Html {
  return new Html(strings.reduce((text, next, index) => text + markup(values[index - 1]) + next));
}

export function raw(text: string): Html {
  return new Html(text);
}

export function markup(content: Content): string {
  if (content instanceof Html) return content.text;
  if (Array.isArray(content)) return content.map(markup).join("");
  return content || content === 0 ? String(content).replace(/[&<>"]/g, (character) => ENTITIES[character]) : "";
}

export function joined(items: Content[], separator: string): Html {
  return raw(items.map(markup).join(markup(separator)));
}
