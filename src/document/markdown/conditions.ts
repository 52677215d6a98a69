// Quarto's conditional content: https://quarto.org/docs/authoring/conditional.html
// Authors hide their names and unfinished work with it, so a condition that is in doubt is refused.
import { UserError } from "../../core/errors.ts";
import { isRecord } from "../../core/result.ts";
import { nearest, suggest } from "../../core/suggest.ts";
import type { Attributed } from "../tree.ts";
import { KNOWN_FORMATS, namesListed } from "../visibility.ts";

const CONDITIONS = ["format", "meta", "profile"].flatMap((subject) => [`when-${subject}`, `unless-${subject}`]);
const CLASSES = ["content-hidden", "content-visible"];
/** What such a block may have beside its conditions. Anything else may be one that is misspelt. */
const OTHER_ATTRIBUTE =
  /^(style|title|name|lang|dir|role|width|height|alt|collapse|icon|appearance|filename|(fig|tbl|lst|code|aria|custom|layout)(-.*)?)$/;

/** Each value of the front matter by its path, such as "review.blind". Null stands for any that is not true or false. */
export type Switches = Record<string, boolean | null>;

export function switchesIn(data: object, prefix: string = ""): Switches {
  const entries = Object.entries(data).flatMap(([key, value]) => [
    [prefix + key, typeof value === "boolean" ? value : null],
    ...(isRecord(value) ? Object.entries(switchesIn(value, `${prefix}${key}.`)) : []),
  ]);
  return Object.fromEntries(entries);
}

export function looksLikeCondition(attribute: string): boolean {
  return /^(when|unless)([-_]|$)/i.test(attribute);
}

/**
 * Decides the conditions that are the same in every format. What they hide gets the class `hidden`, and only
 * `when-format` and `unless-format` are left for the writers.
 */
export function settleConditions(given: Attributed, isOn: (key: string) => boolean): Attributed {
  const { classes = [], attributes = {} } = given;
  const behaviour = classes.find((name) => CLASSES.includes(name));
  checkNames(given, behaviour !== undefined);
  if (!behaviour) return given;

  const holds = (subject: string, test: (name: string) => boolean): boolean => {
    const [when, unless] = [attributes[`when-${subject}`], attributes[`unless-${subject}`]].map(namesListed);
    return (when.length === 0 || when.map(test).includes(true)) && !unless.map(test).includes(true);
  };
  // With no profile chosen, as in Quarto without --profile.
  const isMet = holds("meta", isOn) && holds("profile", () => false);
  const undecided = Object.entries(attributes).filter(([name]) => !/^(when|unless)-(meta|profile)$/.test(name));
  const dependsOnFormat = isMet && undecided.some(([name]) => CONDITIONS.includes(name));
  const isHidden = !dependsOnFormat && isMet === (behaviour === "content-hidden");
  if (!isHidden && (attributes["when-profile"] || attributes["unless-profile"])) {
    throw new UserError({
      cause: "recount has no profiles, so it cannot tell whether this may be published.",
      remedy: 'Use when-meta="KEY" or unless-meta="KEY", and set KEY to true or false in the front matter.',
    });
  }
  if (dependsOnFormat) return { ...given, attributes: Object.fromEntries(undecided) };
  return {
    ...given,
    classes: [...classes.filter((name) => name !== behaviour), ...(isHidden ? ["hidden"] : [])],
    attributes: Object.fromEntries(undecided.filter(([name]) => !CONDITIONS.includes(name))),
  };
}

function checkNames({ classes = [], attributes = {} }: Attributed, hasClass: boolean): void {
  const refuse = (cause: string, remedy: string): never => {
    throw new UserError({ cause, remedy });
  };
  for (const name of classes.filter((each) => !CLASSES.includes(each) && /^content[-_]?[hiv]/i.test(each))) {
    if (nearest(name, CLASSES)) refuse(`recount knows no class .${name}.`, suggest(name, CLASSES));
  }
  for (const [name, value] of Object.entries(attributes)) {
    if (!CONDITIONS.includes(name)) {
      const isInDoubt = looksLikeCondition(name) || (hasClass && !OTHER_ATTRIBUTE.test(name));
      if (isInDoubt) refuse(`recount knows no condition "${name}".`, suggest(name, CONDITIONS));
      continue;
    }
    if (!hasClass) refuse(`${name} has no effect by itself.`, "Add the class .content-visible or .content-hidden.");
    if (namesListed(value).length === 0) refuse(`${name} names nothing.`, "Give it a value, or remove it.");
    const unknown = name.endsWith("-format") && namesListed(value).find((format) => !KNOWN_FORMATS.includes(format));
    if (unknown) refuse(`recount knows no format "${unknown}".`, suggest(unknown, KNOWN_FORMATS));
  }
}

/** A key that is absent is off, as in Quarto, unless the author seems to have set it under another name. */
export function isSwitchedOn(switches: Switches, key: string): boolean {
  if (Object.hasOwn(switches, key)) {
    const value = switches[key];
    if (value !== null) return value;
    const remedy = "Write true or false there, without quotes.";
    throw new UserError({ cause: `In the front matter, "${key}" is neither true nor false.`, remedy });
  }
  const others = Object.keys(switches).filter((other) => switches[other]);
  const meant = nearest(key, others) ?? others.find((other) => other.endsWith(`.${key}`) || key.endsWith(`.${other}`));
  if (!meant) return false;
  const remedy = `Correct the one or the other, or add "${key}: false" to the front matter.`;
  throw new UserError({ cause: `The front matter has no "${key}", but it has "${meant}".`, remedy });
}
