import type { Site } from "./variogram.ts";

/** The study area, in degrees north and east. */
export const AREA = { south: 37.333, north: 37.667, west: 140.625, east: 141.05 };
/** Japan's standard "500 m" mesh, in seconds of latitude and of longitude. */
const MESH = { north: 15, east: 22.5 };
/** Kilometres in a degree of latitude, on a sphere of the Earth's mean radius. */
const DEGREE = 111.195;

const EAST_DEGREE = DEGREE * Math.cos((((AREA.south + AREA.north) / 2) * Math.PI) / 180);

export const GRID = {
  rows: Math.round(((AREA.north - AREA.south) * 3600) / MESH.north),
  columns: Math.round(((AREA.east - AREA.west) * 3600) / MESH.east),
  /** Of the whole area, in kilometres. */
  height: (AREA.north - AREA.south) * DEGREE,
  width: (AREA.east - AREA.west) * EAST_DEGREE,
};

/** The centre of each mesh, row by row from the south-west corner. */
export function meshCentres(): Site[] {
  const { rows, columns, height, width } = GRID;
  return Array.from({ length: rows * columns }, (_, i) => ({
    x: (((i % columns) + 0.5) * width) / columns,
    y: ((Math.floor(i / columns) + 0.5) * height) / rows,
  }));
}
