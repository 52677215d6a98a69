import { UserError } from "../../core/errors.ts";
import type { GridRow } from "../../formats/csv/grid.ts";
import { COMMENT } from "../../formats/csv/header.ts";
import { findHeader } from "../../formats/numbers/header.ts";

export type TableKind = "counts" | "rates";

const ROLES = ["a", "b", "n1", "c", "d", "n2", "x1", "t1", "x2", "t2", "study"] as const;
export type Role = (typeof ROLES)[number];

/** The user's own column names, by role. */
export type ColumnMapping = Partial<Record<Role, string>>;

/** Positions in a row, by role. */
export type ColumnPositions = Partial<Record<Role, number>>;

export interface CountHeader {
  /** Its position among the rows. */
  index: number;
  kind: TableKind;
  columns: ColumnPositions;
}

const METAFOR = {
  a: "ai",
  b: "bi",
  n1: "n1i",
  c: "ci",
  d: "di",
  n2: "n2i",
  x1: "x1i",
  t1: "t1i",
  x2: "x2i",
  t2: "t2i",
};
const LAYOUTS: ColumnMapping[] = [
  METAFOR,
  { a: "event.e", n1: "n.e", c: "event.c", n2: "n.c", x1: "event.e", t1: "time.e", x2: "event.c", t2: "time.c" },
  { a: "a", b: "b", n1: "n1", c: "c", d: "d", n2: "n2", x1: "x1", t1: "t1", x2: "x2", t2: "t2" },
  { x1: "a", t1: "t1", x2: "c", t2: "t2" },
];
// Each inner list needs at least one of its columns.
const NEEDS: Record<TableKind, Role[][]> = {
  counts: [["a"], ["b", "n1"], ["c"], ["d", "n2"]],
  rates: [["x1"], ["t1"], ["x2"], ["t2"]],
};
const EXPECTED: Record<TableKind, string> = {
  counts: "ai,bi,ci,di or ai,n1i,ci,n2i or event.e,n.e,event.c,n.c or a,b,c,d",
  rates: "x1i,t1i,x2i,t2i or event.e,time.e,event.c,time.c",
};
const LABELS = ["study", "studlab", "slab", "label", "stratum", "author", "trial", "name", "id"];
const MOST_TITLE_ROWS = 100;

/** Reads `a=deaths,n1=treated,…`. metafor's names serve as roles too. */
export function parseMapping(text: string): ColumnMapping {
  const pairs = text.split(/,(?=\s*\w+\s*=)/).map((pair) => {
    const [, key = "", name = ""] = /^\s*(\w+)\s*=(.*)$/.exec(pair) ?? [];
    const role = ROLES.find((role) => [role, LAYOUTS[0][role]].includes(key.toLowerCase()));
    if (role && name.trim()) return [role, name.trim()];
    throw new UserError({
      cause: `Cannot read "${pair}" in --columns.`,
      remedy: `Write ROLE=COLUMN, where ROLE is one of ${ROLES.join(", ")}.`,
    });
  });
  return Object.fromEntries(pairs);
}

/** The first row that names a full set of columns; whatever stands above it is a title. */
export function findCountColumns(
  rows: GridRow[],
  kinds: TableKind[],
  mapping: ColumnMapping,
  file: string,
): CountHeader | undefined {
  for (const [index, { line, cells }] of rows.slice(0, MOST_TITLE_ROWS).entries()) {
    const names = cells.map(simplify);
    if (absentFrom(names, mapping)) continue;
    for (const kind of kinds) {
      const complete = (layouts: ColumnMapping[]): ColumnPositions[] =>
        layouts.map((layout) => locate(names, kind, layout)).filter((columns) => lacking(kind, columns).length === 0);
      const mapped = complete([mapping]);
      const found = mapped.length > 0 ? mapped : complete(LAYOUTS.map((layout) => ({ ...layout, ...mapping })));
      if (found.length === 0) continue;
      const cause = doubt(found, cells, names);
      if (cause) throw new UserError({ place: { file, line }, cause, remedy: "Rename one, or choose with --columns." });
      return { index, kind, columns: { ...found[0], study: labelColumn(names, mapping, found[0]) } };
    }
  }
  return undefined;
}

/** Says what the likeliest header lacks. */
export function noHeader(rows: GridRow[], kinds: TableKind[], mapping: ColumnMapping, file: string): UserError {
  if (rows.length === 0) return new UserError({ place: { file }, cause: "The file is empty." });
  const { line, cells } = rows[findHeader(rows, COMMENT).main];
  const names = cells.map(simplify);
  const gaps = kinds.flatMap((kind) =>
    LAYOUTS.filter((layout) => NEEDS[kind][0][0] in layout).map((layout) =>
      lacking(kind, locate(names, kind, { ...layout, ...mapping })).map((roles) =>
        roles.flatMap((role) => layout[role] ?? []).join(" or "),
      ),
    ),
  );
  const nearest = gaps.reduce((best, gap) => (gap.length < best.length ? gap : best));
  const lacks =
    absentFrom(names, mapping) ?? (nearest.length < 3 ? nearest.join(", nor ") : `of ${kinds.join(" or ")}`);
  const example =
    kinds[0] === "counts" ? "a=deaths1,n1=total1,c=deaths2,n2=total2" : "x1=cases1,t1=years1,x2=cases2,t2=years2";
  return new UserError({
    place: { file, line },
    cause: `There is no column ${lacks} among: ${cells.join(", ").slice(0, 200)}.`,
    remedy: `Name the columns ${kinds.map((kind) => EXPECTED[kind]).join(",\n  or ")}.\n  Or map yours: --columns ${example}`,
  });
}

/** Letter case, spaces and the punctuation within a name do not matter. */
function simplify(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s._-]/g, "");
}

function absentFrom(names: string[], mapping: ColumnMapping): string | undefined {
  return Object.values(mapping).find((name) => !names.includes(simplify(name)));
}

function locate(names: string[], kind: TableKind, layout: ColumnMapping): ColumnPositions {
  const columns: ColumnPositions = {};
  for (const role of NEEDS[kind].flat()) {
    const column = layout[role] ? names.indexOf(simplify(layout[role])) : -1;
    if (column >= 0) columns[role] = column;
  }
  return columns;
}

function lacking(kind: TableKind, columns: ColumnPositions): Role[][] {
  return NEEDS[kind].filter((roles) => !roles.some((role) => role in columns));
}

/** Why it is unclear which columns hold the counts, if it is. */
function doubt(found: ColumnPositions[], cells: string[], names: string[]): string | undefined {
  const sets = new Set(
    found.map((columns) =>
      Object.values(columns)
        .map((column) => cells[column])
        .join(","),
    ),
  );
  if (sets.size > 1) return `There are two sets of counts: ${[...sets].join(" and ")}.`;
  const used = Object.values(found[0]);
  const twice = used.find((column, at) => used.indexOf(column) !== at);
  if (twice !== undefined) return `The column "${cells[twice]}" is given two roles.`;
  const repeated = used.find((column) => names.lastIndexOf(names[column]) !== column);
  return repeated === undefined ? undefined : `Two columns are named "${cells[repeated]}".`;
}

/** A column named like a label, or else the first, unless that holds counts. */
function labelColumn(names: string[], mapping: ColumnMapping, columns: ColumnPositions): number | undefined {
  const label = mapping.study ? simplify(mapping.study) : LABELS.find((name) => names.includes(name));
  if (label) return names.indexOf(label);
  return Object.values(columns).includes(0) ? undefined : 0;
}
