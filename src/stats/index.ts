export * from "./risk/index.ts";
export * from "./tables/index.ts";
