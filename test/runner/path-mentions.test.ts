import { expect, test } from "vitest";
import { mentionsOf } from "../../src/runner/host/command/path-mentions.ts";

test.each([
  ["/code", "<code>/code/a.R</code> in /code.", "<code>@/a.R</code> in @."],
  ["/data", "out/data/a.csv, /database and /data.csv", "out/data/a.csv, /database and /data.csv"],
  ["/data/", "raw/data/a.csv and '/data/b.csv'", "raw/data/a.csv and '@b.csv'"],
  ["/srv/study", "file:///srv/study/a.js -I/srv/study /srv/study-2", "file://@/a.js -I@ /srv/study-2"],
])("the folder %s is found in %s", (path, text, replaced) => {
  expect(text.replace(mentionsOf(path), "@")).toBe(replaced);
});
