// What is known of a program by its name.
import { basename } from "node:path";

const PLAIN_TOOL = /^(cat|cmp|comm|cp|cut|diff|echo|grep|gunzip|gzip|head|join|paste|printf|sort|tail|tr|uniq|wc)$/;

const NODE = ["package.json", "package-lock.json", "pnpm-lock.yaml", "yarn.lock"];
const RUBY = ["Gemfile", "Gemfile.lock"];
const LOCK_FILES = new Map([
  ["julia", ["Project.toml", "Manifest.toml", "JuliaProject.toml", "JuliaManifest.toml"]],
  ["node", NODE],
  ["npm", NODE],
  ["npx", NODE],
  ["deno", ["deno.json", "deno.lock"]],
  ["ruby", RUBY],
  ["bundle", RUBY],
  ["perl", ["cpanfile", "cpanfile.snapshot"]],
  ["cargo", ["Cargo.toml", "Cargo.lock"]],
  ["go", ["go.mod", "go.sum"]],
]);

/** Whether it uses only the files that its arguments name, and so need not be watched. */
export function isPlainTool(program: string): boolean {
  return PLAIN_TOOL.test(program);
}

/** The names of the files that say which packages it uses. */
export function lockFilesOf(program: string): string[] {
  return LOCK_FILES.get(basename(program, ".exe")) ?? [];
}
