// A package as it arrived: its files, and what its code says of them.
import { posix, resolve } from "node:path";
import { ancestors } from "../../config/path-pattern.ts";
import { groupBy } from "../../core/group.ts";
import { privateFiles } from "../../core/private-files.ts";
import { isCode, isTyped, literalsIn, readCode, tellingWords, withoutComments } from "../../runner/code.ts";
import { walkFolder } from "../../runner/plan/walk.ts";
import { namesWrittenBy } from "./written-names.ts";

const DOCSTRING = /^[ \t]*r?("""|''')[\s\S]*?\1/gm;
const BETWEEN_NAMES = /[\s"'=;:<>|&(){},`]+/;

export class Package {
  readonly root: string;
  readonly files: Set<string>;
  readonly folders: Set<string>;
  /** Each ends in a slash. */
  readonly emptyFolders: string[];
  readonly scripts: string[];
  readonly #byName: Map<string, string[]>;
  readonly #code = new Map<string, string>();
  #private?: Set<string>;
  #words?: Set<string>;
  #results?: Set<string>;

  /** `isOurs` tells recount's own files, which are no part of it. */
  constructor(root: string, isOurs: (path: string) => boolean) {
    const paths = walkFolder(root, "", isOurs).filter((path) => path !== "./");
    this.root = root;
    this.files = new Set(paths.filter((path) => !path.endsWith("/")));
    this.emptyFolders = paths.filter((path) => path.endsWith("/"));
    this.folders = new Set(["", ...paths.flatMap((path) => ancestors(path).slice(1))]);
    this.scripts = [...this.files].filter(isCode);
    this.#byName = groupBy(this.files, (path) => posix.basename(path));
  }

  codeOf(script: string): string {
    if (!this.#code.has(script)) this.#code.set(script, readCode(script, resolve(this.root, script)));
    return this.#code.get(script) as string;
  }

  /** The files that a path in some code may mean, wherever it starts. */
  meaning(spelled: string): string[] {
    const tail = posix.normalize(spelled.replace(/\\+/g, "/")).replace(/^(\.\.\/|\/)+/, "");
    const namesakes = this.#byName.get(posix.basename(tail)) ?? [];
    const closer = namesakes.filter((path) => `/${path}`.endsWith(`/${tail}`));
    return closer.length > 0 ? closer : namesakes;
  }

  /** The files whose names stand in a script, outside its comments. */
  namedIn(script: string): string[] {
    const code = withoutComments(this.codeOf(script)).replace(DOCSTRING, "");
    const imported = /\.(py|ipynb)$/.test(script) ? (code.match(/^\s*(from|import) .*/gm) ?? []) : [];
    const modules = imported.flatMap((line) => line.split(/\W+/).map((name) => `${name}.py`));
    const names = new Set([...literalsIn(code), ...code.split(BETWEEN_NAMES), ...modules]);
    return [...new Set([...names].flatMap((name) => this.meaning(name)))].filter((path) => path !== script);
  }

  /** These scripts, those that they name, and so on. */
  reachedFrom(scripts: string[]): string[] {
    const reached = new Set(scripts.filter((path) => this.files.has(path) && isCode(path)));
    for (const script of reached) for (const named of this.namedIn(script).filter(isCode)) reached.add(named);
    return [...reached];
  }

  /** The shipped files that a script seems to write, were it to run to its end. */
  resultsOf(script: string): string[] {
    const [folder, stem] = [posix.dirname(script), script.replace(/\.\w+$/, "")];
    const knitted = /\.[rq]md$/i.test(script) ? ["html", "pdf", "docx"].map((ending) => `${stem}.${ending}`) : [];
    const named = namesWrittenBy(this.codeOf(script)).flatMap((name) => {
      const [all, beside] = [this.meaning(name), posix.join(folder, name)];
      return all.includes(beside) ? beside : all;
    });
    return [...new Set([...knitted, ...named])].filter((path) => this.files.has(path) && !isCode(path));
  }

  /** Whether any of its scripts seems to write the file, be that only in a comment. */
  isResult(path: string): boolean {
    this.#results ??= new Set(this.scripts.flatMap((script) => this.resultsOf(script)));
    return this.#results.has(path);
  }

  /** Whether the author has published the path, or typed it. */
  mayBeNamed(path: string): boolean {
    this.#private ??= privateFiles(this.root, this.files);
    if (this.files.has(path) && !this.#private.has(path)) return true;
    this.#words ??= new Set(this.scripts.flatMap((script) => tellingWords(`${script} ${this.codeOf(script)}`)));
    return isTyped(path, this.#words);
  }
}
