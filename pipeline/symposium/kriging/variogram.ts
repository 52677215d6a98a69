import { type Rows, triangle } from "../common/linear.ts";
import { correlationCurve, placeOf, valueAt } from "./matern.ts";

/** East and north, in kilometres. */
export interface Site {
  x: number;
  y: number;
}

export interface Reading extends Site {
  value: number;
}

/** The Matérn model with geometric anisotropy, in the conventions of the R package geoR, which the authors used. */
export interface Variogram {
  /** θ₀, θ₁, θ₂ and k. The sill is the partial one, and the range is that across the long axis. */
  nugget: number;
  sill: number;
  range: number;
  smoothness: number;
  /** The long axis, in degrees clockwise from north, and how many times longer the range is along it. */
  angle: number;
  ratio: number;
}

export type Parameter = keyof Variogram;

export const PARAMETERS: Record<Parameter, string> = {
  nugget: "Nugget",
  sill: "Partial sill",
  range: "Range",
  smoothness: "Smoothness",
  angle: "Angle",
  ratio: "Anisotropy ratio",
};

/** The covariance of two different readings, by how far east and north one is of the other. */
export function covarianceOf({ sill, range, smoothness, angle, ratio }: Variogram): (x: number, y: number) => number {
  const curve = correlationCurve(smoothness);
  const [sin, cos] = [Math.sin((angle * Math.PI) / 180) / range, Math.cos((angle * Math.PI) / 180) / range];
  return (x, y) => {
    const along = (x * sin + y * cos) / ratio;
    const across = x * cos - y * sin;
    return sill * valueAt(curve, placeOf(along * along + across * across));
  };
}

export function covarianceMatrix(sites: Site[], model: Variogram): Rows {
  const covariance = covarianceOf(model);
  const matrix = triangle(sites.length);
  sites.forEach(({ x, y }, i) => {
    for (let j = 0; j < i; j++) matrix[i][j] = covariance(x - sites[j].x, y - sites[j].y);
    matrix[i][i] = model.sill + model.nugget;
  });
  return matrix;
}

export type Lag = Record<"distance" | "semivariance" | "pairs", number>;

/** Half the mean squared difference of the pairs within 22.5° of a bearing, in `bins` classes of distance. */
export function experimentalVariogram(readings: Reading[], bearing: number, width: number, bins: number): Lag[] {
  const [east, north] = [Math.sin((bearing * Math.PI) / 180), Math.cos((bearing * Math.PI) / 180)];
  const totals = Array.from({ length: bins }, () => ({ distance: 0, squares: 0, pairs: 0 }));
  readings.forEach(({ x, y, value }, i) => {
    for (let j = 0; j < i; j++) {
      const [dx, dy] = [x - readings[j].x, y - readings[j].y];
      const distance = Math.sqrt(dx * dx + dy * dy);
      const total = totals[Math.floor(distance / width)];
      if (!total || Math.abs(dx * east + dy * north) < distance * Math.cos(Math.PI / 8)) continue;
      total.distance += distance;
      total.squares += (value - readings[j].value) ** 2;
      total.pairs++;
    }
  });
  return totals
    .filter(({ pairs }) => pairs > 0)
    .map(({ distance, squares, pairs }) => ({ distance: distance / pairs, semivariance: squares / pairs / 2, pairs }));
}
