// A tree of ours, or of Pandoc's, as one line of text in which the two can be compared.
const tag = (name, ...parts) => `${name}(${parts.filter((part) => part !== undefined && part !== "").join("|")})`;
const tidy = (text) => text.replace(/\s+/g, " ");
const marks = (id, classes = [], pairs = []) =>
  [id && `#${id}`, ...classes.map((name) => `.${name}`), ...pairs.map((pair) => pair.join("="))]
    .filter(Boolean)
    .join(" ");

export function sketch(nodes) {
  return tidy(nodes.map(sketchNode).join(""));
}

function sketchNode(node) {
  const own = marks(node.id, node.classes, Object.entries(node.attributes ?? {}));
  const inside = (holder = node) => sketch(holder.content);
  const rows = (part) => part.map(({ cells }) => tag("row", ...cells.map((cell) => tag("cell", inside(cell)))));
  switch (node.type) {
    case "text":
      return node.text;
    case "code":
    case "codeBlock":
      return tag(node.type, own, node.text);
    case "math":
      return tag("math", node.tex);
    case "equation":
      return tag(
        "equation",
        node.layout,
        ...node.rows.map(({ tex, id, tag }) => [tex, id && `#${id}`, tag].filter(Boolean).join(" ")),
      );
    case "link":
      return tag("link", own, node.url, inside());
    case "image":
      return tag("image", own, node.url, node.alt);
    case "heading":
      return tag("heading", node.level, own, inside());
    case "citation":
      return tag(
        "cite",
        ...node.items.map((item) => tag(item.mode, sketch(item.prefix), item.key, sketch(item.suffix))),
      );
    case "reference":
      return tag(node.form, node.label);
    case "value":
      return tag("value", node.path, node.format);
    case "list":
      return tag("list", node.numbering && Object.values(node.numbering).join(" "), ...node.items.map(inside));
    case "definitionList":
      return tag(
        "definitions",
        ...node.items.map(({ term, definitions }) => tag(sketch(term), ...definitions.map(inside))),
      );
    case "table":
      return tag(
        "table",
        node.columns.map(({ align }) => align ?? "default").join(),
        tag("head", ...rows(node.head)),
        ...rows(node.rows),
      );
    case "float":
      return tag(`${node.kind}Float`, own, sketch(node.caption), inside());
    case "theorem":
    case "callout":
      return tag(node.kind, node.id, sketch(node.title), inside());
    case "rawInline":
    case "rawBlock":
      return tag("raw", node.format, node.text);
    default:
      return tag(node.type, own, node.content && inside());
  }
}

const STYLES = {
  Decimal: "1",
  Example: "1",
  DefaultStyle: "1",
  LowerAlpha: "a",
  UpperAlpha: "A",
  LowerRoman: "i",
  UpperRoman: "I",
};
const DELIMITERS = { Period: ".", DefaultDelim: ".", OneParen: ")", TwoParens: "()" };
const NAMES = { Para: "paragraph" };

export function sketchPandoc(elements) {
  return tidy(elements.map(sketchElement).join(""));
}

function sketchElement({ t, c }) {
  const all = sketchPandoc;
  const rows = (part) =>
    part.map(([, cells]) => tag("row", ...cells.map((cell) => tag("cell", all(cell[4]) || "plain()"))));
  const name = NAMES[t] ?? t[0].toLowerCase() + t.slice(1);
  switch (t) {
    case "Str":
      return c;
    case "Space":
    case "SoftBreak":
      return " ";
    case "Quoted":
      return c[0].t === "SingleQuote" ? `‘${all(c[1])}’` : `“${all(c[1])}”`;
    case "Code":
    case "CodeBlock":
      return tag(name, marks(...c[0]), c[1]);
    case "Math":
      return tag(c[0].t === "InlineMath" ? "math" : "equation", c[1].trim());
    case "Link":
    case "Image": {
      const [[id, classes, pairs], content, [url, title]] = c;
      const own = marks(
        id,
        classes.filter((each) => each !== "uri" && each !== "email"),
        title ? [["title", title], ...pairs] : pairs,
      );
      return tag(name, own, url, all(content));
    }
    case "Span":
    case "Div":
      return tag(name, marks(...c[0]), all(c[1]));
    case "Header":
      return tag("heading", c[0], marks(...c[1]), all(c[2]));
    case "Cite":
      return tag(
        "cite",
        ...c[0].map((item) =>
          tag(item.citationMode.t, all(item.citationPrefix), item.citationId, all(item.citationSuffix)),
        ),
      );
    case "BulletList":
      return tag("list", ...c.map(all));
    case "OrderedList":
      return tag("list", [c[0][0], STYLES[c[0][1].t], DELIMITERS[c[0][2].t]].join(" "), ...c[1].map(all));
    case "DefinitionList":
      return tag("definitions", ...c.map(([term, definitions]) => tag(all(term), ...definitions.map(all))));
    case "LineBlock":
      return tag("paragraph", c.map(all).join("lineBreak()"));
    case "Figure":
      return tag("figureFloat", marks(...c[0]), all(c[1][1][0].c), all(c[2]));
    case "Table": {
      const [own, [, caption], columns, head, bodies] = c;
      const align = columns.map(([{ t: side }]) => side.slice("Align".length).toLowerCase()).join();
      const table = tag("table", align, tag("head", ...rows(head[1])), ...rows(bodies.flatMap((body) => body[3])));
      return caption.length > 0 ? tag("tableFloat", marks(...own), all(caption[0].c), table) : table;
    }
    case "RawInline":
    case "RawBlock":
      return tag("raw", ...c);
    default:
      return tag(name, c && all(c));
  }
}
