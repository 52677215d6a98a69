import { join } from "node:path";
import { exists } from "./files.ts";
import { tryGit } from "./git.ts";
import { patternOf } from "./text.ts";

/** Any other host may be a private one. What comes before the @ is a user's name or token, and is dropped. */
const ON_PUBLIC_HOST =
  /^(?:\w+:\/\/)?(?:[^/]*@)?(github\.com|gitlab\.com|codeberg\.org|bitbucket\.org)(?::\d+(?=\/))?[:/]([\w./-]+?)(?:\.git)?\/?$/;

/** The address of the project's own `origin`, which is the same however it was cloned. */
export function publicOrigin(root: string): string | undefined {
  // A repository further up, such as one of a home folder, may have nothing to do with the project.
  if (!exists(join(root, ".git"))) return undefined;
  const { stdout } = tryGit(root, ["config", "--local", "remote.origin.url"]);
  const [, host, path] = ON_PUBLIC_HOST.exec(stdout.trim()) ?? [];
  return host && `https://${host}/${path}`;
}

export const WITHHELD = "[withheld]";

/** Finds these repositories in a text. An owner and name tell one on any host, as in a clone's, Binder's or Pages' address. */
export function addressPattern(repositories: string[]): RegExp {
  const forms = repositories.map((address) => {
    const bare = address.replace(/^\w+:\/\/(www\.)?|(\.git)?\/?$/g, "");
    const [, owner, ...name] = bare.split("/");
    return name.length > 0 ? String.raw`${patternOf(owner)}(\.\w+\.io)?/${patternOf(name.join("/"))}` : patternOf(bare);
  });
  return new RegExp(String.raw`(?<![\w.@:/-])([\w.@:/-]*[.:/])?(${forms.join("|") || "(?!)"})(\S*[\w/])?`, "gi");
}
