export * from "./inference/index.ts";
export * from "./risk/index.ts";
