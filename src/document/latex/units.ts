// siunitx's numbers and units: https://ctan.org/pkg/siunitx
import { UserError } from "../../core/errors.ts";
import { parseTex, printTex, type Tex } from "../../formats/tex/parse.ts";
import { TexCursor } from "../../formats/tex/rewrite.ts";
import { type Inlines, inStyle } from "../nodes.ts";

const symbols = (list: string): Map<string, string> =>
  new Map(list.split(/\s+/).map((pair) => [`\\${pair.split("=")[0]}`, pair.split("=")[1] ?? pair]));

const PREFIXES = symbols(
  "atto=a femto=f pico=p nano=n micro=µ milli=m centi=c deci=d deca=da hecto=h kilo=k mega=M giga=G tera=T peta=P",
);
const UNITS = symbols(`metre=m meter=m gram=g kilogram=kg second=s ampere=A kelvin=K mole=mol candela=cd becquerel=Bq
  degreeCelsius=°C celsius=°C coulomb=C farad=F gray=Gy hertz=Hz henry=H joule=J katal=kat lumen=lm lux=lx newton=N ohm=Ω
  pascal=Pa radian=rad siemens=S sievert=Sv steradian=sr tesla=T volt=V watt=W weber=Wb day=d degree=° hectare=ha hour=h
  litre=L liter=L arcminute=′ arcsecond=″ minute=min tonne=t dalton=Da electronvolt=eV angstrom=Å bar decibel=dB mmHg
  percent=% %=% molar=M Molar=M byte=B bit year=yr m g s kg mg ug=µg ng km cm mm um=µm nm ms us=µs ns mol mmol umol=µmol
  L l mL ml uL=µL ul=µl Hz kHz MHz GHz K N kN Pa kPa MPa V mV kV A mA W mW kW MW J kJ eV keV MeV GeV kWh dB`);
const POWERS: Record<string, number> = { "\\square": 2, "\\cubic": 3, "\\squared": 2, "\\cubed": 3 };
const THIN = "\u202f";

/** Without these options a number would show other digits than its author sees. */
export function refuseRounding(options: string): void {
  const [asked] =
    /\bround-mode\s*=\s*\{?(?:places|figures|uncertainty)|\bdrop-(?:exponent|uncertainty)\b(?!\s*=\s*false)/.exec(
      options,
    ) ?? [];
  if (!asked) return;
  const remedy = "Write the digits that should be shown, and remove the option.";
  throw new UserError({ cause: `recount cannot apply siunitx's ${asked}.`, remedy });
}

/** Its digits stay as they are written, but for the spaces between the thousands of a long number. */
export function number(written: string): Inlines {
  const signed = written
    .replace(/\\pm|\+-/g, " ± ")
    .replace(/\\times|x/g, " × ")
    .replace(/\\leq?/g, "≤")
    .replace(/\\geq?/g, "≥");
  if (signed.includes("\\"))
    throw new UserError({ cause: `"${written}" is not a number.`, remedy: "Write it as a formula." });
  const text = signed.replace(/[{}]/g, "").replace(/\s+/g, " ").trim().replaceAll("-", "−");
  const [, digits = text, power] = /^(.*[\d.)]|−?)\s*[eEdD]\+?(−?\d+)$/.exec(text) ?? [];
  const grouped = digits.replace(/(?<![\d.,])\d{5,}/g, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, THIN));
  if (!power) return grouped;
  return [
    grouped,
    /\d/.test(digits) && "\u00a0×\u00a0",
    "10",
    inStyle("superscript", power.replace(/(?<!\d)0+(?=\d)/, "")),
  ];
}

export function quantity(amount: string, written: string): Inlines {
  return [number(amount), !/^\s*\\(degree|arcminute|arcsecond)\s*$/.test(written) && THIN, unit(written)];
}

/** From commands, as in `\metre\per\second`, or from letters, as in `kg.m/s^2`. */
export function unit(written: string): Inlines {
  const factors: { symbol: string; power: number | string; sign: number; index?: string }[] = [];
  const cursor = new TexCursor(parseTex(written));
  const argument = (): string => printTex((cursor.argument() as Tex) ?? []);
  let next = { symbol: "", power: 1, sign: 1 };
  const finish = (symbol: string = ""): void => {
    if (!next.symbol && !symbol) return;
    factors.push({ ...next, symbol: next.symbol + symbol });
    next = { symbol: "", power: 1, sign: 1 };
  };
  for (let node = cursor.next(); node !== undefined; node = cursor.next()) {
    const token = typeof node === "string" ? node : printTex(node.content);
    if (UNITS.has(token)) finish(UNITS.get(token));
    else if (PREFIXES.has(token) || token === "\\mu") next.symbol += PREFIXES.get(token) ?? "µ";
    else if (token === "\\per") next.sign = -1;
    else if (token === "\\square" || token === "\\cubic") next.power = POWERS[token];
    else if (/^(\^|_|\\(tothe|squared|cubed|of))$/.test(token)) {
      finish();
      const raised = token === "_" || token === "\\of" ? { index: argument() } : { power: POWERS[token] ?? argument() };
      Object.assign(factors.at(-1) ?? {}, raised);
    } else if (/^([.~]|\\,)$/.test(token)) finish();
    else if (token.startsWith("\\"))
      throw new UserError({ cause: `recount knows no unit ${token}.`, remedy: "Write its symbol, as in \\si{mg/L}." });
    else next.symbol += token.trim();
  }
  finish();
  const parts = factors.map(({ symbol, power, sign, index }) => {
    const raised = `${sign < 0 ? "-" : ""}${power}`.replace("--", "").replace("-", "−");
    return [symbol, index && inStyle("subscript", index), raised !== "1" && inStyle("superscript", raised)];
  });
  return parts.map((part, at) => [at > 0 && !factors[at].symbol.startsWith("/") && THIN, part]);
}
