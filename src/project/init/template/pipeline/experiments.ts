import type { Context } from "recount";

interface Patient {
  patient: number;
  first: number;
  second: number;
}

export interface Gains {
  patients: (Patient & { gain: number })[];
  mean: number;
}

export interface Bootstrap {
  lower: number;
  upper: number;
  bins: { from: number; to: number; share: number }[];
}

const BINS_PER_HOUR = 10;

export function gains({ inputs }: Context): Gains {
  const rows = inputs["../data/sleep.csv"].rows<Patient>(["patient", "first", "second"]);
  const patients = rows.map((row) => ({ ...row, gain: row.second - row.first }));
  return { patients, mean: mean(patients.map(({ gain }) => gain)) };
}

export function bootstrap({ params, needs, random }: Context<{ resamples: number }, { gains: Gains }>): Bootstrap {
  const { patients } = needs.gains;
  const resample = (): number => mean(patients.map(() => patients[Math.floor(random() * patients.length)].gain));
  const means = Array.from({ length: params.resamples }, resample).sort((a, b) => a - b);
  const counts = new Map<number, number>();
  for (const value of means) {
    const bin = Math.floor(value * BINS_PER_HOUR);
    counts.set(bin, (counts.get(bin) ?? 0) + 1);
  }
  return {
    lower: means[Math.floor(0.025 * means.length)],
    upper: means[Math.floor(0.975 * means.length)],
    bins: [...counts].map(([bin, count]) => ({
      from: bin / BINS_PER_HOUR,
      to: (bin + 1) / BINS_PER_HOUR,
      share: count / means.length,
    })),
  };
}

function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}
