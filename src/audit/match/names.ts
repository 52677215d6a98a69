// A paper and a script seldom spell a name alike: "p-value" and p.value, τ² and tau2, Constant and (Intercept).
import { closest } from "fastest-levenshtein";
import { suggest } from "../../core/suggest.ts";
import { GREEK } from "../../formats/numbers/files/tex-text.ts";

/** What R, metafor, Stata, statsmodels and journals call the same term. */
const INTERCEPT = /^(?:intercept|intrcpt|constant|const?)$/;

/** What journals, R, broom, Stata and statsmodels call the same statistic, as `loose` spells them. */
const STATISTICS = Object.entries({
  estimate: /^(?:estimates?|est|coef|coeff|coefficients?)$/,
  se: /^(?:robust)?(?:se|stderr|stderror|standarderrors?|secoef)$/,
  sd: /^(?:sd|std|stdev|stddev|standarddeviation)$/,
  statistic: /^(?:[tz]|[tz]value|[tz]ratio|[tz]stat|[tz]?statistic)$/,
  p: /^(?:p|pval|pvalue|pr?>\|?(?:[tzf]|chi|chisq)\|?)$/,
  lower: /^(?:conflow|cilb|lwr|(?:ci)?low(?:er)?(?:ci)?|2\.5%|0\.025|lower\.?95)$/,
  upper: /^(?:confhigh|ciub|upr|(?:ci)?(?:high|upper)(?:ci)?|97\.5%|0\.975|upper\.?95)$/,
  n: /^(?:n|(?:n|no|num|number)?(?:of)?obs(?:ervations)?)$/,
  r2: /^(?:multiple)?(?:r2|rsq|rsquared?)$/,
  adjustedR2: /^adj(?:usted)?(?:r2|rsq|rsquared?)$|^r2a$|^(?:r2|rsq|rsquared?)adj(?:usted)?$/,
  f: /^f(?:stat|statistic|value)?$/,
  ss: /^(?:partial|seq|adj|type(?:\d|i+))?(?:ss|sum(?:of)?sq(?:uares)?)$/,
  ms: /^(?:adj)?(?:ms|meansq(?:uares?)?)$/,
  sigma: /^(?:sigma|residual(?:std|standard)error|rootmse)$/,
  logLikelihood: /^loglik(?:elihood)?$/,
  aic: /^(?:aic|akaikeinfcrit)$/,
});

/** Such as (1) and Model 1. */
const NUMBERED = /^(?:(?:model|column|col\.?) ?\(?(\d+)\)?|[([](\d+)[)\]])$/i;

/** What a paper adds to the name of a group, as in "Panel A: Drug" and "Drug group (n = 50)". */
const TRIMMINGS = /^panel \w+\b[.:)]?\s*|(?: (?:group|arm))?(?:,? \(?n ?= ?[\d,]+\)?(?:\^\w+)?)?$/gi;

/** More than the words that any two labels share. */
const SAME_LABEL = 1000;

/** From the strictest to the loosest. */
const SPELLINGS = [(name: string): string => name, plain, loose];
const MEANINGS = [
  ...SPELLINGS,
  inAnyOrder,
  (name: string): string => statisticOf(name) ?? numberOf(name) ?? loose(name.replace(TRIMMINGS, "") || name),
];

/** Gives a function that finds the one known name that is meant, if there is just one. */
export function nameFinder(known: Iterable<string>): (name: string) => string | undefined {
  return finder(known, SPELLINGS);
}

/** As `nameFinder`, and it also knows words in another order, and the other names of a statistic or a model. */
export function labelFinder(known: Iterable<string>): (name: string) => string | undefined {
  const names = [...known];
  const find = finder(names, MEANINGS);
  // Stata shortens a long name to its start, ~ and its end.
  const shortened = [...new Set(names.filter((name) => /^\w+~\w+$/.test(name)))];
  const fits =
    (name: string) =>
    (short: string): boolean =>
      name.length > short.length && name.startsWith(short.split("~")[0]) && name.endsWith(short.split("~")[1]);
  return (name) => {
    const found = find(name);
    const [short, other] = found === undefined ? shortened.filter(fits(name)) : [];
    return other ? undefined : (found ?? short);
  };
}

function finder(known: Iterable<string>, spellings: typeof SPELLINGS): (name: string) => string | undefined {
  const names = new Set(known);
  // The looser spellings are slow, and a long table seldom needs them.
  const indexes: Map<string, string | undefined>[] = [];
  const indexOf = (spell: (name: string) => string): Map<string, string | undefined> => {
    const index = new Map<string, string | undefined>();
    for (const name of names) {
      const spelt = spell(name);
      index.set(spelt, index.has(spelt) ? undefined : name);
    }
    return index;
  };
  return (name) => {
    for (const [at, spell] of spellings.entries()) {
      indexes[at] ??= indexOf(spell);
      const found = indexes[at].get(spell(name));
      if (found !== undefined) return found;
    }
    return undefined;
  };
}

export function isSameName(a: string, b: string): boolean {
  return SPELLINGS.some((spell) => spell(a) === spell(b));
}

export function isSameLabel(a: string, b: string): boolean {
  return MEANINGS.some((spell) => spell(a) === spell(b));
}

/** Such as "se" for "Std. Error". */
export function statisticOf(name: string): string | undefined {
  const spelt = loose(name);
  return STATISTICS.find(([, names]) => names.test(spelt))?.[0];
}

/** The number of a heading that only counts the columns. */
export function numberOf(name: string): string | undefined {
  return NUMBERED.exec(name)?.slice(1).find(Boolean);
}

/** How many words two names share, if only by their starts, as "Years of education" and educ_years share two. */
export function sharedWords(a: string, b: string): number {
  const others = wordsOf(b);
  const isAlike = (word: string, other: string): boolean =>
    word === other ||
    (Math.min(word.length, other.length) > 2 && /\D/.test(word) && (word.startsWith(other) || other.startsWith(word)));
  return wordsOf(a).filter((word) => others.some((other) => isAlike(word, other))).length;
}

/** How closely a printed label resembles ours. An abbreviation, as smk is of "Current smoker", counts for half a word. */
export function likeness(label: string, ours: string): number {
  if (isSameLabel(label, ours)) return SAME_LABEL;
  const words = wordsOf(label).filter((word) => /\D/.test(word));
  const longer = [...words, words.join("")];
  const isAbbreviated = wordsOf(ours).some((short) => longer.some((long) => abbreviates(short, long)));
  return sharedWords(label, ours) || Number(isAbbreviated) / 2;
}

function wordsOf(name: string): string[] {
  return (
    name
      .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ")
      .toLowerCase()
      .match(/\p{L}+|\d+(?:\.\d+)?/gu) ?? []
  );
}

/** The order of numbers matters, as in 1 vs 2, and so does that of a contrast or a ratio. */
function inAnyOrder(name: string): string {
  return /\d|[-−–/<>]|\b(?:vs?|versus|to|minus|per|on)\b/i.test(name)
    ? loose(name)
    : loose(wordsOf(name).sort().join(" ") || name);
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
