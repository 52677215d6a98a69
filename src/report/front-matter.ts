import * as z from "zod/mini";
import { parseYaml } from "../config/yaml.ts";

const FRONT_MATTER = /^---[ \t]*\n(?=\s*[\w-]+:)(.*?)^(?:---|\.\.\.)[ \t]*$/ms;

const phrase = z.pipe(z.union([z.string(), z.number()], "Give text."), z.transform(String));
const person = z.union(
  [
    phrase,
    z.pipe(
      z.object({ name: phrase }),
      z.transform(({ name }) => name),
    ),
  ],
  "Give a name.",
);
// Other keys are other tools' settings, which a page brought over from them may still hold.
const schema = z.partial(
  z.object({
    title: phrase,
    subtitle: phrase,
    author: z.union([person, z.array(person)]),
    date: phrase,
    abstract: phrase,
  }),
);

export type FrontMatter = z.infer<typeof schema>;

/** Splits off a page's front matter. The title becomes its first heading, and every line keeps its number. */
export function splitFrontMatter(text: string, file: string): { front: FrontMatter; markdown: string } {
  const match = FRONT_MATTER.exec(text);
  if (match?.index !== 0) return { front: {}, markdown: text };
  const front = parseYaml(`\n${match[1]}`, file, schema).data;
  const heading = front.title ? `# ${front.title.replace(/\s+/g, " ")}` : "";
  return { front, markdown: heading + match[0].replace(/[^\n]/g, "") + text.slice(match[0].length) };
}
