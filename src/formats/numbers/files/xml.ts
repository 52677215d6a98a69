// XML, and the zipped parts of Word's and Excel's files.
import { unzipSync } from "fflate";
import { SaxesParser } from "saxes";
import { UserError } from "../../../core/errors.ts";
import { decodeText } from "../../../core/files.ts";

export interface XmlElement {
  /** Without its namespace's prefix, as the names of its attributes are. */
  name: string;
  attributes: Record<string, string>;
  children: (XmlElement | string)[];
  /** The line on which its content starts. */
  line: number;
}

const MOST_UNZIPPED = 60e6;

const unprefixed = (name: string): string => name.slice(name.indexOf(":") + 1);

/** The root element. */
export function parseXml(source: string, file: string): XmlElement {
  const parser = new SaxesParser();
  const open: XmlElement[] = [{ name: "", attributes: {}, children: [], line: 1 }];
  const add = (child: XmlElement | string): void => void open[open.length - 1].children.push(child);
  parser.on("opentag", (tag) => {
    const attributes = Object.fromEntries(
      Object.entries(tag.attributes).map(([name, value]) => [unprefixed(name), value]),
    );
    const element = { name: unprefixed(tag.name), attributes, children: [], line: parser.line };
    add(element);
    open.push(element);
  });
  parser.on("closetag", () => void open.pop());
  parser.on("text", add);
  parser.on("cdata", add);
  parser.on("error", ({ message }) => {
    // An entity of a DTD that we do not load stays as it was written.
    if (message.includes("undefined entity")) return;
    const cause = `The XML is damaged: ${message.replace(/^[\d:]+ /, "")}`;
    throw new UserError({ place: { file, line: parser.line }, cause, remedy: "Save or download the file again." });
  });
  parser.write(source).close();
  return elementsIn(open[0])[0];
}

export function elementsIn(parent: XmlElement | undefined, name?: string): XmlElement[] {
  return (parent?.children ?? []).filter(
    (child): child is XmlElement => typeof child !== "string" && (name === undefined || child.name === name),
  );
}

/** The first element at a path of names. */
export function elementAt(parent: XmlElement | undefined, ...path: string[]): XmlElement | undefined {
  return path.reduce((found, name) => elementsIn(found, name)[0], parent);
}

export function textIn(node: XmlElement | string | undefined): string {
  return typeof node === "object" ? node.children.map(textIn).join("") : (node ?? "");
}

/** Gives a function that parses one part of a zipped file, if it has that part. */
export function officeParts(bytes: Uint8Array, file: string): (path: string) => XmlElement | undefined {
  const refuse = (cause: string, remedy: string): never => {
    throw new UserError({ place: { file }, cause, remedy });
  };
  return (path) => {
    let part: Uint8Array | undefined;
    try {
      part = unzipSync(bytes, {
        filter: ({ name, originalSize }) =>
          name === path &&
          (originalSize <= MOST_UNZIPPED ||
            refuse(
              `Its ${path} is over ${MOST_UNZIPPED / 1e6} MB unzipped, the most that is read.`,
              "Save its tables as CSV.",
            )),
      })[path];
    } catch (error) {
      if (error instanceof UserError) throw error;
      refuse("The file is damaged, locked with a password, or in an old format.", "Save it again as docx or xlsx.");
    }
    return part && parseXml(decodeText(part, file), file);
  };
}
