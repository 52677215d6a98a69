import { type Place, UserError } from "../core/errors.ts";
import { projectPath } from "../core/files.ts";
import { checkClaimEntry } from "./claim-checks.ts";
import type { ClaimEntry } from "./claim-schema.ts";
import type { Declaration } from "./step.ts";
import type { Locate } from "./yaml.ts";

/** Some of a claim's cells. What is left out matches every cell. */
export interface CellSelector {
  row: Record<string, string>;
  column?: string;
  place: Place;
}

/** A printed table, and how it lines up with our rows. */
export interface PrintedSpec {
  file: string;
  /** With none, the leading columns identify a row. */
  keys: string[];
  against?: string;
  /** Where `against` is a script: the file in which it lays out its table. */
  output?: string;
  /** What a column holds, by its heading. */
  cells: Map<string, string>;
  across?: string;
  /** Our value, by its printed label. */
  rows: Map<string, string>;
  omit: string[];
}

/** How far ours may be from a printed number. */
export interface Tolerance {
  /** A share of the printed number, if it `isRelative`. */
  amount: number;
  isRelative: boolean;
  sentence: string;
}

export interface Claim {
  name: string;
  group?: string;
  /** In Markdown, as `source`, `says`, `rule`, `assumes`, `correction` and the labels are. */
  title: string;
  /** Empty if none is given. */
  source: string;
  /** The source's statement, or our own if this is an observation. */
  says: string;
  isObservation: boolean;
  rule?: string;
  evidence?: string;
  /** It ends with the sentence of any tolerance. */
  assumes?: string;
  tolerance?: Tolerance;
  affects: CellSelector[];
  correction?: string;
  corrected: (CellSelector & { to: string })[];
  /** By a column's heading or a key's value. */
  labels: Map<string, string>;
  /** The printed text, by the path of its value. */
  numbers?: Map<string, string>;
  printed?: PrintedSpec;
  unchecked?: string;
  locate: Locate;
}

export function toClaim(
  { root, folder, name, entry, written, locate }: Declaration<ClaimEntry>,
  group?: string,
): Claim {
  const fault = checkClaimEntry(entry);
  if (fault)
    throw new UserError({ place: locate(), cause: `The claim "${name}" ${fault.cause}.`, remedy: fault.remedy });

  const numbers = entry.numbers ? textsOf(written.numbers) : undefined;
  const tolerance = entry.tolerance ? toTolerance(String(written.tolerance), locate("tolerance")) : undefined;
  const printed = entry.printed && {
    file: projectPath(root, folder, entry.printed),
    keys: entry.keys ?? [],
    against: entry.against ?? undefined,
    output: entry.output ? projectPath(root, folder, entry.output) : undefined,
    cells: textsOf(entry.cells),
    across: entry.across ?? undefined,
    rows: textsOf(entry.rows && written.rows),
    omit: entry.omit ? (written.omit as string[]) : [],
  };
  return {
    name,
    group,
    title: entry.title ?? titleFrom(name),
    source: entry.source ?? "",
    says: entry.says ?? entry.observes ?? `The ${numbers ? "numbers" : "table's cells"}, as printed.`,
    isObservation: Boolean(entry.observes),
    rule: entry.rule ?? undefined,
    evidence: entry.evidence?.replace(/^@/, ""),
    assumes: [entry.assumes, tolerance?.sentence].filter(Boolean).join(" ") || undefined,
    tolerance,
    affects: entry.affects ? (written.affects ?? []).map((cells, at) => toSelector(cells, locate("affects", at))) : [],
    correction: entry.correction ?? undefined,
    corrected: entry.corrected ? toCorrected(written.corrected ?? [], locate) : [],
    labels: textsOf(entry.labels),
    numbers,
    printed: printed || undefined,
    unchecked: entry.unchecked ?? undefined,
    locate,
  };
}

function toTolerance(written: string, place: Place): Tolerance {
  const isRelative = written.endsWith("%");
  const amount = Number(written.replace(/%$/, ""));
  if (!(amount > 0 && Number.isFinite(amount))) {
    throw new UserError({
      place,
      cause: `"${written}" is no tolerance.`,
      remedy: "Give a positive amount, such as 0.01 or 2%.",
    });
  }
  return {
    amount: isRelative ? amount / 100 : amount,
    isRelative,
    sentence: `A difference of up to ${written} does not count.`,
  };
}

/** "gamma-table-2" gives "Gamma table 2". */
function titleFrom(name: string): string {
  return name[0].toUpperCase() + name.slice(1).replace(/[-_]+/g, " ");
}

function textsOf(mapping?: Record<string, string | number> | null): Map<string, string> {
  return new Map(Object.entries(mapping ?? {}).map(([key, value]) => [key, String(value)]));
}

function toSelector({ row, column }: NonNullable<ClaimEntry["affects"]>[number], place: Place): CellSelector {
  return { row: Object.fromEntries(textsOf(row)), column: column?.toString(), place };
}

function toCorrected(corrected: NonNullable<ClaimEntry["corrected"]>, locate: Locate): Claim["corrected"] {
  return Array.isArray(corrected)
    ? corrected.map((cell, at) => ({ ...toSelector(cell, locate("corrected", at)), to: String(cell.to) }))
    : [...textsOf(corrected)].map(([column, to]) => ({ row: {}, column, to, place: locate("corrected", column) }));
}
