/** The names that both LaTeX's xcolor and browsers know, as a browser shows them. */
const NAMED = new Map(
  `black=000000 blue=0000ff brown=a52a2a cyan=00ffff darkgray=a9a9a9 gray=808080 green=008000 lightgray=d3d3d3 lime=00ff00
  magenta=ff00ff olive=808000 orange=ffa500 pink=ffc0cb purple=800080 red=ff0000 teal=008080 violet=ee82ee white=ffffff yellow=ffff00`
    .split(/\s+/)
    .map((pair) => pair.split("=") as [string, string]),
);

/** Six hexadecimal digits. Undefined for a name that only some formats know. */
export function hexColour(written: string): string | undefined {
  if (/^#[\da-f]{3}$/i.test(written)) return written.slice(1).replace(/./g, "$&$&");
  return /^#?([\da-f]{6})$/i.exec(written)?.[1] ?? NAMED.get(written.toLowerCase());
}
