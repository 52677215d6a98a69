import type { ClaimEntry } from "./claim-schema.ts";

/** What is wrong with the way that a claim's keys are combined. The cause goes on from `The claim "name"`. */
export function checkClaimEntry(entry: ClaimEntry): { cause: string; remedy: string } | undefined {
  const given = (...keys: (keyof ClaimEntry)[]): string[] => keys.filter((key) => entry[key]).map((key) => `"${key}"`);
  const { says, observes, run, rule, printed, numbers, against, unchecked, assumes, correction, corrected } = entry;
  const checks = given("run", "numbers", "against", "unchecked");
  const hasCells = Boolean(printed || numbers);
  const [judging] = given("says", "printed", "numbers", "unchecked", "correction");
  const [ofTable] = given("keys", "against", "output", "cells", "across", "rows", "omit");
  const [ofCells] = given("affects", "corrected", "labels", "tolerance");
  const [ofFunction] = given("params", "needs", "inputs", "timeout", "memory");

  const faults: [found: unknown, cause: string, remedy: string][] = [
    [observes && judging, `has both "observes" and ${judging}`, "An observation gets no verdict. Keep one of them."],
    [observes && !run, "has nothing to compute", 'Give it "run", a function that returns { found }.'],
    [checks.length > 1, `has both ${checks[0]} and ${checks[1]}`, "Keep one of them."],
    [ofTable && !printed, `has ${ofTable} but no "printed"`, 'Name the file of the printed table in "printed".'],
    [entry.output && !against, 'has "output" but no "against"', 'Name the script that writes it in "against".'],
    [printed && !run && !against, "has nothing to compare its table with", 'Name an experiment in "against".'],
    [
      checks.length === 0,
      "has no check",
      'Give it "numbers", "printed" with "against", or "run"; or say in "unchecked" why there can be none.',
    ],
    [numbers && Object.keys(numbers).length === 0, "lists no numbers", 'Write them like { fit.slope: "0.49" }.'],
    [!says && !observes && !hasCells, 'has no "says"', "Put the source's statement in your own words."],
    [run && says && !printed && !rule, 'has no "rule"', "Say in words how its verdict is decided."],
    [ofCells && !hasCells, `has ${ofCells} but no cells`, 'That key goes with "printed" or "numbers".'],
    [ofFunction && !run && !unchecked, `has ${ofFunction} but no "run"`, "Remove it: only a function uses it."],
    [entry.affects && !assumes, 'has "affects" but no "assumes"', "Say in words what those cells rest on."],
    [corrected && !correction, 'has "corrected" but no "correction"', "Say in words what the misprint is."],
    [correction && hasCells && !corrected, 'has no "corrected"', "List what should have been printed, to be checked."],
  ];
  const [, cause, remedy] = faults.find(([found]) => found) ?? [];
  return cause && remedy ? { cause, remedy } : undefined;
}
