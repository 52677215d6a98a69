// Plot's tick options for a scale do not reach an axis or grid that a figure gives as a mark. Where such a mark is silent
// it asks its scale for ticks and their format, so it gets a scale that answers with those options.
import type { PlotOptions } from "@observablehq/plot";
import { ticksWithin } from "../../axes/log-ticks.ts";
import type { LabelledScale, TickOptions } from "./crowding.ts";
import { givenFormatter } from "./formatter.ts";
import { kindOf, type Mark, type Scale, TICK_SPACING, variantOf } from "./marks.ts";
import { enclosingTicks, logFormatter } from "./ticks.ts";

export function withTickOptions(mark: Mark, options: PlotOptions): Mark {
  const name = kindOf(mark).split("-")[0] as LabelledScale;
  const tickOptions: TickOptions = options[name] ?? {};
  if (mark.data) return mark;
  return variantOf(mark, {
    ...(name.endsWith("x") && tilt(mark, tickOptions.tickRotate)),
    initializer(data, facets, channels, scales, ...rest) {
      const scale = scales[name] && answering(scales[name], name, tickOptions);
      return mark.initializer?.call(this, data, facets, channels, { ...scales, [name]: scale }, ...rest);
    },
  });
}

function answering(scale: Scale, name: LabelledScale, { ticks, tickSpacing, tickFormat }: TickOptions): Scale {
  const [domain, range] = [scale.domain(), scale.range()];
  const length = Math.max(...range) - Math.min(...range);
  const answers = Object.assign((value: unknown) => scale(value), scale);
  if (Array.isArray(ticks) || scale.ticks) {
    answers.ticks = (count) => {
      // Plot's own count shows that the mark asked for none.
      const isOpen = count === length / (name === "x" ? TICK_SPACING.across : TICK_SPACING.down);
      if (Array.isArray(ticks) && (isOpen || !scale.ticks)) return ticks;
      const [least, most] = [Math.min(...domain), Math.max(...domain)];
      if (scale.type === "log" && least > 0) return ticksWithin(enclosingTicks(least, most, count + 1), least, most);
      const wanted = typeof ticks === "number" ? ticks : tickSpacing && length / tickSpacing;
      return scale.ticks?.((isOpen && wanted) || count) ?? [];
    };
  }
  if (tickFormat || scale.type === "log") {
    answers.tickFormat = (_count, own = tickFormat) => {
      if (own === null) return () => null;
      return scale.type === "log" ? logFormatter(domain, own) : givenFormatter(own, domain);
    };
  }
  return answers;
}

/** What Plot's `tickRotate` makes of labels along the top or bottom. */
function tilt(mark: Mark, rotate: number | undefined): object {
  if (!rotate || !kindOf(mark).endsWith("tick label") || Reflect.get(mark, "rotate")) return {};
  const isBelow = Reflect.get(mark, "frameAnchor") === "bottom";
  const dy = (mark.dy ?? 0) + (isBelow ? 4 : -4) * Math.cos((rotate * Math.PI) / 180);
  return { rotate, dy, lineAnchor: "middle", textAnchor: rotate < 0 === isBelow ? "end" : "start" };
}
