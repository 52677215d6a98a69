export { drawing as wrap } from "../draw.ts";
