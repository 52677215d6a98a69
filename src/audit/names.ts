// A paper and a script seldom spell a name alike: "p-value" and p.value, τ² and tau2, Constant and (Intercept).
import { closest } from "fastest-levenshtein";
import { suggest } from "../core/suggest.ts";

/** In the order of their code points, from α. */
export const GREEK =
  "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho varsigma sigma tau upsilon phi chi psi omega".split(
    " ",
  );

/** What R, metafor, Stata, statsmodels and journals call the same term. */
const INTERCEPT = /^(?:intercept|intrcpt|constant|const?)$/;

/** What journals, R, broom, Stata and statsmodels call the same statistic, as `loose` spells them. */
const STATISTICS = [
  /^(?:estimate|est|coef|coeff|coefficient)$/,
  /^(?:se|stderr|stderror|standarderror)$/,
  /^(?:sd|std|stddev|standarddeviation)$/,
  /^(?:p|pval|pvalue|pr?>\|[tz]\|)$/,
  /^(?:n|nobs|obs|observations|numobs)$/,
  /^(?:r2|rsquared)$/,
  /^adj(?:usted)?(?:r2|rsquared)$/,
];

/** From the strictest to the loosest. */
const SPELLINGS = [(name: string): string => name, plain, loose];

/** Gives a function that finds the one known name that is meant, if there is just one. */
export function nameFinder(known: Iterable<string>): (name: string) => string | undefined {
  const names = [...new Set(known)];
  const indexes = SPELLINGS.map((spell) => {
    const index = new Map<string, string | undefined>();
    for (const name of names) index.set(spell(name), index.has(spell(name)) ? undefined : name);
    return index;
  });
  return (name) => SPELLINGS.map((spell, at) => indexes[at].get(spell(name))).find((found) => found !== undefined);
}

/** As `nameFinder`, and it also knows the other names of a statistic. */
export function fieldFinder(fields: string[]): (name: string) => string | undefined {
  const byName = nameFinder(fields);
  return (name) => {
    const statistic = STATISTICS.find((names) => names.test(loose(name)));
    const alike = statistic ? fields.filter((field) => statistic.test(loose(field))) : [];
    return byName(name) ?? (alike.length === 1 ? alike[0] : undefined);
  };
}

export function isSameName(a: string, b: string): boolean {
  return SPELLINGS.some((spell) => spell(a) === spell(b));
}

/** As `suggest`, and it also knows an abbreviation, such as "ablat" for "Absolute latitude". */
export function suggestName(name: string, known: Iterable<string>): string {
  const choices = [...new Set(known)];
  const usual = suggest(name, choices);
  const short = choices.filter(
    (choice) => abbreviates(loose(choice), loose(name)) || abbreviates(loose(name), loose(choice)),
  );
  return usual.startsWith("Did") || short.length === 0 ? usual : `Did you mean "${closest(name, short)}"?`;
}

function abbreviates(short: string, long: string): boolean {
  let at = 0;
  for (const letter of long) if (letter === short[at]) at++;
  return short.length > 1 && short[0] === long[0] && at === short.length;
}

/** Whatever the letter case, and whether a number is written 0.3, 0.30 or 0.30000000000000004. */
function plain(name: string): string {
  const number = name.trim() === "" ? Number.NaN : Number(name);
  if (Number.isSafeInteger(number)) return String(number);
  const isFraction = Number.isFinite(number) && !Number.isInteger(number);
  return isFraction ? String(Number(number.toPrecision(12))) : name.toLowerCase();
}

/** Without punctuation, apart from what gives a number its value. */
function loose(name: string): string {
  const letters = name
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[α-ω]/g, (letter) => GREEK[letter.charCodeAt(0) - "α".charCodeAt(0)])
    .replace(/[−–—]/g, "-")
    .replace(/[\s_^*†‡↑↓()[\]{}:,'’\p{M}]|(?<=\p{L})[-.]|[-.](?=\p{L})/gu, "");
  return INTERCEPT.test(letters) ? "intercept" : plain(letters || name);
}
