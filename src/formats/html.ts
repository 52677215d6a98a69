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
  let text = strings[0];
  for (let index = 0; index < values.length; index++) text += toHtml(values[index]) + strings[index + 1];
  return new Html(text);
}

export function raw(text: string): Html {
  return new Html(text);
}

export function toHtml(content: Content): string {
  if (content instanceof Html) return content.text;
  // Unlike `join`, adding does not copy the text again for every element that holds it.
  if (Array.isArray(content)) return content.reduce<string>((text, part) => text + toHtml(part), "");
  return content || content === 0 ? String(content).replace(/[&<>"]/g, (character) => ENTITIES[character]) : "";
}

export function joined(items: Content[], separator: string): Html {
  return raw(items.map(toHtml).join(toHtml(separator)));
}
