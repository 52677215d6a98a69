import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { repository } from "../support/cli.ts";

test.each(["src/project/init/template/dot-github", ".github"])(
  "the workflow in %s deploys linked dotfiles",
  (folder) => {
    const { jobs } = parse(readFileSync(join(repository, folder, "workflows/pages.yml"), "utf8"));
    const upload = jobs.build.steps.find(({ uses }) => uses?.startsWith("actions/upload-pages-artifact@"));
    expect(upload.with).toEqual({ path: "site/dist", "include-hidden-files": true });
  },
);
