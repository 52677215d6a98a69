// Which of a paper's numbers are no results, and why.
import type { LocatedNumber } from "../numbers/blocks.ts";
import { hasDecimals } from "../numbers/printed.ts";

/** A number with the text on either side of it, as far as its sentence or cell goes. */
export interface InContext {
  number: LocatedNumber;
  before: string;
  after: string;
}

type Rule = [reason: string, applies: (context: InContext) => boolean];

const MONTH = String.raw`\b(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\b\.?`;
const AFTER_MONTH = new RegExp(`${MONTH} $`);
const BEFORE_MONTH = new RegExp(String.raw`^(?:st|nd|rd|th)?(?:[-–]\d+)? (?:of )?${MONTH}`);
const PART =
  String.raw`e?tables?|tabs?\.|e?figures?|figs?\.?|(?:sub)?sections?|sects?\.|secs?\.|appendix|appendices|chapters?|equations?|eqs?\.?|eqn\.?|` +
  String.raw`columns?|cols?\.|panels?|theorems?|lemmas?|propositions?|corollary|definitions?|assumptions?|algorithms?|hypothes(?:i|e)s|footnotes?|exhibits?|pages?|pp?\.|§+`;
const LABEL = String.raw`\(?[A-Z]{0,3}[ .-]?\d+(?:\.\d+)*[A-Za-z]?\)?`;
const AFTER_PART = new RegExp(
  String.raw`(?:^|[^\p{L}])(?:${PART.replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`)}) ?(?:${LABEL}(?:, |,? and |,? or | to | through | & |[-–]))*(?:${LABEL})?\(?(?:[A-Z]{1,3}[ .-]?)?$`,
  "u",
);
const AFTER_SIZE = /\b(?:n|obs\w*|df) ?[=:] ?$/i;
const LARGEST_SMALL = 20;

const isWhole = ({ number }: InContext): boolean => /^[-–]?\d+$/.test(number.text) && !number.isPercent;
const wordOf = ({ number, before, after }: InContext): string =>
  `${/\S*$/.exec(before)}${number.text}${/^\S*/.exec(after)}`;
const looksLikeYear = (context: InContext): boolean =>
  isWhole(context) && /^(?:1[89]|20)\d\d$/.test(context.number.text) && !AFTER_SIZE.test(context.before);

/** As in "we study 1987 workers", and unlike "in 1987 workers struck". */
function countsThings({ before, after }: InContext): boolean {
  const isDated =
    /(?:\b(?:[Ii]n|[Ss]ince|until|from|to|by|[Tt]he|and|between|before|after|an?|\p{Lu}\p{L}*) |[-–,(] ?)$/u;
  return /^ [a-z]+s\b/.test(after) && !isDated.test(before);
}

function isCitation(context: InContext): boolean {
  const { before, after } = context;
  if (/(?<!(?<![\d.])10)\^[\d,–-]*$/.test(before)) return true;
  if (isWhole(context) && /\b(?:19|20)\d\d[a-z]?[,:] ?(?:\d+[-–])?$/.test(before) && /^(?:[-–]\d+)?[);]/.test(after))
    return true;
  const isListed = /[[(](?:\d+(?:, ?| ?[-–] ?))*$/.exec(before);
  if (!isListed || !isWhole(context) || context.number.value > 300) return false;
  const lead = before.slice(0, isListed.index);
  const closes = isListed[0][0] === "[" ? /^(?:(?:, ?| ?[-–] ?)\d+)*(?:\]|, pp?\.)/ : /^(?:(?:, ?|[-–])\d+)*\)/;
  // After a figure or a statistic's name, brackets hold its limits or its degrees of freedom.
  return closes.test(after) && !/(?:[\d%]|\b(?:CI|IQR|range|interval)[:,=]?) ?$|(?:\b[tFrQ]|χ|\^2)$/i.test(lead);
}

function isLevel({ number, before, after }: InContext): boolean {
  if (/[*∗†‡+]\W{0,3}(?:p(?:-value)?\W{0,3})?$/i.test(before) && (number.bound || /p\W*$/.test(before))) return true;
  if (/^\W*signif\S* ?(?:codes|levels?)\b/i.test(before)) return true;
  if (![0.001, 0.01, 0.05, 0.1, 0.9, 0.95, 0.99, 1, 5, 10, 80, 89, 90, 95, 99].includes(number.value)) return false;
  // A heading such as "Odds ratio (95% CI)" may be broken over two lines.
  if (number.value === 95 && /(?:^|\p{L} )\($/u.test(before) && after === "%") return true;
  if (
    /^ ?(?:%|per ?cent)?[ -]?(?:\w+ )?(?:C\.?r?Is?\b|[PU]Is?\b|HP?DI?\b|conf|credib|uncertainty|prediction|interval|limits|levels?\b|significance)/i.test(
      after,
    )
  )
    return true;
  if (
    /(?:\balpha|α|\blevel|\bCI|\bconfidence)(?: of| was| set| at| to)* ?[=:]? ?$/i.test(before) &&
    (number.isPercent || number.value <= 0.1) &&
    !/^ ?%? ?(?:to|[-–,]) ?[-−]?\.?\d/.test(after)
  )
    return true;
  const sentence = `${before} ${after}`;
  return (
    /\bsignifican\w+ at\b[^.]*$/i.test(before) ||
    (number.bound !== undefined &&
      /\b(?:considered|deemed|set at|defined as|threshold|denotes?|indicates?)\b/.test(sentence) &&
      /significan/i.test(sentence))
  );
}

/** The first that applies gives the reason. */
const CERTAIN: Rule[] = [
  [
    "an address or identifier",
    (context) =>
      /:\/\/|^\W*(?:www\.|doi|arxiv)|@|10\.\d{4,5}\/|\d\.\d+\.\d|\d-\d+-\d|\d\/\d+\/\d{2}|\d:\d\d/i.test(
        wordOf(context),
      ) ||
      /doi\.org\/\S* $/.test(context.before.replace(/\d+\/$/, "")) ||
      (/(?:\b(?:ISBN|ISSN|doi|no\.|number|grants?|seed|JEL\b.*)|#|©):? ?$/i.test(context.before) &&
        isWhole(context) &&
        !/^number:? $/i.test(context.before)),
  ],
  [
    "a year or date",
    (context) =>
      (looksLikeYear(context) && !countsThings(context)) ||
      (isWhole(context) &&
        (AFTER_MONTH.test(context.before) ||
          BEFORE_MONTH.test(context.after) ||
          /\b(?:19|20)\d\d[-–/]$/.test(context.before))),
  ],
  ["a citation or note mark", isCitation],
  [
    "a section, table or figure",
    ({ number, before, after }) =>
      /^(?:[-–]\()?[1-9][\d.]*[A-Z)]?$/.test(number.text) &&
      !number.isPercent &&
      (AFTER_PART.test(before) ||
        (before === "" && /^\.? +\p{Lu}\p{L}[\p{L}\d]/u.test(after) && number.value < 30) ||
        (before === "" && after === ".")),
  ],
  [
    "a version",
    ({ before }) =>
      /\b(?:[Vv]ersion|ver\.|v\.?|release|Stata(?:\/\w+)?|SPSS|SAS|Python|MATLAB|Mplus|[Pp]ackage) ?$/.test(before),
  ],
  [
    "part of a name",
    (context) =>
      (/\p{L}[_]$|\p{Lu}[\p{L}]*[-‑.]$|_$/u.test(context.before) && isWhole(context)) ||
      (isWhole(context) && /^(?:st|nd|rd|th|s|[A-JL-Z]\w*)\b/.test(context.after)),
  ],
  ["a level of confidence or significance", isLevel],
];

const DOUBTFUL: Rule[] = [
  [
    "a section, table or figure",
    ({ number, before, after }) =>
      /^[1-9]\d?\.\d\d?$/.test(number.text) && /(?:^|[.,] ?)\($/.test(before) && after.startsWith(")"),
  ],
  [
    "an address or identifier",
    ({ number, before }) =>
      /^0\d+$/.test(number.text) || (/^\d+$/.test(number.text) && /\b(?:code|id|box|room|suite) $/i.test(before)),
  ],
  [
    "part of a name",
    ({ number, before }) => /\d[BKM]$/.test(number.text) && !/[$€£]/.test(number.text + before.slice(-1)),
  ],
  [
    "a threshold",
    ({ number, before }) =>
      /^[0.]*[15](?:\.0+)?$/.test(number.text) && /\b(?:than|above|below|from|exceed\w*) $/.test(before),
  ],
  ["a year or date", looksLikeYear],
  [
    "a small or round whole number",
    (context) =>
      /^\d+$/.test(context.number.text.replace(/^[-−<>≤≥=+ ]+|,/g, "")) &&
      !context.number.isPercent &&
      !hasDecimals(context.number) &&
      (Math.abs(context.number.value) <= LARGEST_SMALL || /^\D*[1-9][0,]+$/.test(context.number.text)),
  ],
  [
    "an age or a length of time",
    (context) =>
      /^[<>≤≥]? ?\d{1,3}$/.test(context.number.text) &&
      (/^(?:[-–]\d+| to \d+)?[- ](?:years?|months?|weeks?|days?|hours?|minutes?|item|point)\b/.test(context.after) ||
        /\bage[sd]? (?:\d+(?:[-–]| to | and ))?$/.test(context.before)),
  ],
];

/** Why a number in running text cannot be a result. */
export function whySkipped(context: InContext): string | undefined {
  return CERTAIN.find(([, applies]) => applies(context))?.[0];
}

/** Why it is probably none. It is sought all the same, and skipped only if that leads nowhere. */
export function whyDoubtful(context: InContext): string | undefined {
  return AFTER_SIZE.test(context.before) ? undefined : DOUBTFUL.find(([, applies]) => applies(context))?.[0];
}

/** In a heading or a row's label, only a group's size or a number in brackets can be a result. */
export function isResultInLabel({ number, before }: InContext): boolean {
  return AFTER_SIZE.test(before) || (/[(=] ?$/.test(before) && hasDecimals(number));
}
