// Pairs printed rows with ours, or printed slots with ours: by labels first, then by values, then by order.
import { groupBy } from "../../core/group.ts";

/** The lanes of ours that have a printed lane's labels. If that `isSure`, one of them is it, whatever its values. */
export interface Allowed {
  lanes: number[];
  isSure: boolean;
  /** How many of its labels we have. */
  known: number;
}

/** How the numbers of two lanes compare. */
export interface LaneTally {
  agreeing: number;
  differing: number;
  /** Those that differ by less than half. */
  near: number;
  bits: number;
}

export interface Axis {
  /** The printed lanes that are to be paired, in order. */
  open: number[];
  ourCount: number;
  allowed: (Allowed | undefined)[];
  tally(printed: number, ours: number): LaneTally;
  /** The lanes of ours that hold one of its rarer numbers. */
  anchors(printed: number): number[];
  areNamedAlike(printed: number, ours: number): boolean;
}

export interface LanePair {
  ours: number;
  by: "label" | "value" | "order";
  /** Whether none of its numbers agrees. */
  isBare: boolean;
  /** Whether it has no label of ours, and most of its numbers differ. */
  isWeak: boolean;
}

/** So many lanes are all compared. Among more, only those that a number points to. */
const FEW = 48;
const DIFFERENCE_BITS = 1.5;
const IN_PLACE_BITS = 0.5;
const REACH = 8;

const scoreOf = ({ bits, differing }: LaneTally): number => bits - DIFFERENCE_BITS * differing;

const signatureOf = (allowed?: Allowed): string => `${allowed?.lanes[0]} ${allowed?.lanes.length}`;

export function pairLanes(axis: Axis): Map<number, LanePair> {
  const { open, ourCount, allowed, tally, anchors } = axis;
  const pairs = new Map<number, LanePair>();
  const taken = new Set<number>();
  const pair = (
    printed: number,
    ours: number,
    by: LanePair["by"],
    { agreeing, differing }: LaneTally = tally(printed, ours),
  ): void => {
    pairs.set(printed, { ours, by, isBare: agreeing === 0, isWeak: by !== "label" && differing > agreeing });
    taken.add(ours);
  };
  const unpaired = (): number[] => open.filter((lane) => !pairs.has(lane));

  // Where both have as many lanes with some labels, or in all, each is most likely the one in its own place.
  const inPlace = new Map<number, number>();
  for (const lanes of groupBy(open, (lane) => signatureOf(allowed[lane])).values()) {
    const ours = allowed[lanes[0]]?.lanes;
    for (const [at, lane] of lanes.entries()) {
      if (ours ? ours.length === lanes.length : open.length === ourCount) inPlace.set(lane, ours?.[at] ?? lane);
    }
  }
  const nearby = (lane: number): number[] => [
    ...new Set([...anchors(lane), ...(inPlace.has(lane) ? [inPlace.get(lane) as number] : [])]),
  ];

  /** The best first, and of those that are as good, the first with the first. */
  function pairBest(
    by: LanePair["by"],
    choices: (lane: number) => number[],
    isEnough: (tally: LaneTally, lane: number) => boolean,
  ): void {
    const scored = unpaired().flatMap((lane) =>
      choices(lane).flatMap((ours) => {
        const counts = taken.has(ours) ? undefined : tally(lane, ours);
        return counts && isEnough(counts, lane)
          ? [{ lane, ours, counts, score: scoreOf(counts) + (ours === inPlace.get(lane) ? IN_PLACE_BITS : 0) }]
          : [];
      }),
    );
    for (const { lane, ours, counts } of scored.sort(
      (a, b) => b.score - a.score || a.lane - b.lane || a.ours - b.ours,
    )) {
      if (!pairs.has(lane) && !taken.has(ours)) pair(lane, ours, by, counts);
    }
  }

  const sets = new Map<number[], Set<number>>();
  const within = (lanes: number[]): Set<number> =>
    sets.get(lanes) ?? (sets.set(lanes, new Set(lanes)).get(lanes) as Set<number>);
  pairBest(
    "label",
    (lane) => {
      const { lanes = [] } = allowed[lane] ?? {};
      return lanes.length <= FEW ? lanes : nearby(lane).filter((ours) => within(lanes).has(ours));
    },
    ({ agreeing, differing }, lane) =>
      agreeing > 0 && (Boolean(allowed[lane]?.isSure && allowed[lane].lanes.length === 1) || 3 * agreeing >= differing),
  );
  const sure = unpaired().filter((lane) => allowed[lane]?.isSure);
  for (const lanes of groupBy(sure, (lane) => signatureOf(allowed[lane])).values()) {
    const left = allowed[lanes[0]]?.lanes.filter((ours) => !taken.has(ours)) ?? [];
    if (left.length <= lanes.length) for (const [at, ours] of left.entries()) pair(lanes[at], ours, "label");
  }

  const hasChoice = new Map<number[], boolean>();
  /** A lane keeps to those that its labels allow, as long as any of them is left. */
  const mayPair = (lane: number, ours: number): boolean => {
    const { lanes, isSure } = allowed[lane] ?? {};
    if (taken.has(ours)) return false;
    if (!lanes || !isSure || within(lanes).has(ours)) return true;
    if (!hasChoice.has(lanes))
      hasChoice.set(
        lanes,
        lanes.some((other) => !taken.has(other)),
      );
    return !hasChoice.get(lanes);
  };
  const chance = Math.log2(Math.max(1, ourCount - taken.size)) + 3;
  const everyLane = ourCount <= FEW ? [...Array(ourCount).keys()] : undefined;
  const choices = (lane: number): number[] => (everyLane ?? nearby(lane)).filter((ours) => mayPair(lane, ours));
  pairBest("value", choices, (counts) => counts.agreeing > counts.differing && scoreOf(counts) >= chance);

  const byLabel = [...pairs.values()].filter(({ by }) => by === "label").length;
  const doLabelsTell = 2 * byLabel >= pairs.size && byLabel > 0;
  for (const { lanes, from, to } of gapsIn(open, pairs, ourCount)) {
    const left: number[] = [];
    for (let ours = from; ours < to && left.length <= lanes.length + REACH; ours++)
      if (!taken.has(ours)) left.push(ours);
    let next = 0;
    for (const [at, lane] of lanes.entries()) {
      const fitsExactly = left.length - next === lanes.length - at;
      const isLikely = (ours: number, step: number): boolean => {
        if (!mayPair(lane, ours)) return false;
        const { agreeing, differing, near, bits } = tally(lane, ours);
        if (agreeing + differing === 0) return false;
        if (axis.areNamedAlike(lane, ours) && (step === 0 || agreeing + near > 0)) return true;
        if (step > 0) return differing === 0 && bits >= 4;
        if (agreeing > 0)
          return (
            (fitsExactly && (!doLabelsTell || 2 * agreeing >= differing)) ||
            (agreeing >= differing && (pairs.size > 0 || bits >= 4))
          );
        const isNamed = Boolean(allowed[lane]?.isSure) && within(allowed[lane]?.lanes ?? []).has(ours);
        return (
          isNamed ||
          (!doLabelsTell &&
            (fitsExactly
              ? open.length === ourCount || near > 0 || (from > 0 && to < ourCount)
              : near === differing && pairs.size > 0))
        );
      };
      const step = left.slice(next, next + (fitsExactly ? 1 : REACH)).findIndex(isLikely);
      if (step >= 0) pair(lane, left[next + step], "order");
      if (step >= 0 || fitsExactly) next += Math.max(step, 0) + 1;
    }
  }
  // Half of a lane may have been swapped with another's, so order has had the first word.
  pairBest("value", choices, (counts) => counts.agreeing >= counts.differing && scoreOf(counts) >= chance);
  return pairs;
}

/** Each run of printed lanes without a pair, and the stretch of ours between the pairs on either side of it. */
function gapsIn(
  open: number[],
  pairs: Map<number, LanePair>,
  ourCount: number,
): { lanes: number[]; from: number; to: number }[] {
  const gaps = [{ lanes: [] as number[], from: 0, to: ourCount }];
  for (const lane of open) {
    const gap = gaps[gaps.length - 1];
    const ours = pairs.get(lane)?.ours;
    if (ours === undefined) gap.lanes.push(lane);
    else {
      // A paper may move a row, as it does the constant, so the next pair need not lie further on.
      if (ours >= gap.from) gap.to = ours;
      gaps.push({ lanes: [], from: ours + 1, to: ourCount });
    }
  }
  return gaps.filter(({ lanes }) => lanes.length > 0);
}
