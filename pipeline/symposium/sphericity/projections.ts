import { drawChiSquared, drawNormal, type Random } from "recount/numeric";

/** A sample's projections after scaling to unit length. */
export interface Projections {
  fixed: Float64Array;
  random: Float64Array[];
}

/**
 * Normal vectors in p dimensions and some random directions, in buffers that each draw reuses. The axes are turned so
 * that the first is the fixed direction and each random direction adds one more; the rest matter only by their length.
 */
export class ProjectedSample {
  readonly #p: number;
  readonly #first: Float64Array;
  /** What the axes after the first add to each squared length, and to each random projection. */
  readonly #otherSquares: Float64Array;
  readonly #otherParts: Float64Array[];
  readonly #projections: Projections;
  #directions: number[][] = [];

  constructor(p: number, size: number, directions: number) {
    const buffer = (): Float64Array => new Float64Array(size);
    this.#p = p;
    this.#first = buffer();
    this.#otherSquares = buffer();
    this.#otherParts = Array.from({ length: directions }, buffer);
    this.#projections = { fixed: buffer(), random: Array.from({ length: directions }, buffer) };
  }

  draw(random: Random): void {
    const p = this.#p;
    const directions = this.#otherParts.map((_, index) => drawDirection(random, p, index + 1));
    const point = Array<number>(Math.min(p, directions.length + 1)).fill(0);
    for (let i = 0; i < this.#first.length; i++) {
      this.#first[i] = drawNormal(random);
      this.#otherSquares[i] = p > point.length ? drawChiSquared(random, p - point.length) : 0;
      for (let axis = 1; axis < point.length; axis++) {
        point[axis] = drawNormal(random);
        this.#otherSquares[i] += point[axis] ** 2;
      }
      for (let j = 0; j < directions.length; j++) {
        let part = 0;
        for (let axis = 1; axis < directions[j].length; axis++) part += point[axis] * directions[j][axis];
        this.#otherParts[j][i] = part;
      }
    }
    this.#directions = directions;
  }

  /** The projections when the first axis is stretched by this factor. The next call overwrites them. */
  project(stretch: number): Projections {
    const { fixed, random } = this.#projections;
    for (let i = 0; i < fixed.length; i++) {
      const length = Math.sqrt((stretch * this.#first[i]) ** 2 + this.#otherSquares[i]);
      fixed[i] = (stretch * this.#first[i]) / length;
      for (let j = 0; j < random.length; j++)
        random[j][i] = fixed[i] * this.#directions[j][0] + this.#otherParts[j][i] / length;
    }
    return this.#projections;
  }
}

/** A uniform direction, with all that lies outside the first `known` axes gathered on the next. */
function drawDirection(random: Random, p: number, known: number): number[] {
  const direction: number[] = [];
  while (direction.length < Math.min(p, known)) direction.push(drawNormal(random));
  if (p > known) direction.push(Math.sqrt(drawChiSquared(random, p - known)));
  const length = Math.sqrt(direction.reduce((total, x) => total + x * x, 0));
  return direction.map((x) => x / length);
}
