export type * from "./types/audit.ts";
export type * from "./types/context.ts";
export type * from "./types/display.ts";
