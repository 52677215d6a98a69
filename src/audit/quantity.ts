// What a printed number stands for: a field or a value's path, perhaps on another scale, as in `share | percent`.
import { UserError } from "../core/errors.ts";
import { suggest } from "../core/suggest.ts";
import { ABS, AS_IT_IS, EXP, PERCENT, type Scale } from "./match/scales.ts";

export interface Quantity {
  name: string;
  scale: Scale;
}

const SCALES = new Map([PERCENT, EXP, ABS].map((scale) => [scale.name, scale]));

export function parseQuantity(written: string): Quantity {
  // R's own names hold bars, as Pr(>|t|) does.
  const [, name = written, filter] = /^(.*?)\s*\|\s*(\w+)\s*$/.exec(written) ?? [];
  const scale = filter === undefined ? AS_IT_IS : SCALES.get(filter);
  if (scale) return { name: name.trim(), scale };
  throw new UserError({ cause: `"${filter}" in "${written}" is not a scale.`, remedy: suggest(filter, SCALES.keys()) });
}
