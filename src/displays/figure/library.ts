// Plot as a figure's function receives it.
import * as Library from "@observablehq/plot";

/** Plot keeps no trace of `tip: false`, so this sets it again on the marks that a function returns. */
function keepingTipOff(make: (...given: unknown[]) => unknown): typeof make {
  return (...given) => {
    const made = make(...given);
    if (!given.some((options) => Object(options).tip === false)) return made;
    for (const mark of [made].flat(Infinity)) if (mark instanceof Library.Mark) Object.assign(mark, { tip: false });
    return made;
  };
}

/** A capital letter begins the name of a class. */
export const Plot = Object.fromEntries(
  Object.entries(Library).map(([name, member]) => [
    name,
    typeof member === "function" && /^[a-z]/.test(name) ? keepingTipOff(member as () => unknown) : member,
  ]),
) as typeof Library;
