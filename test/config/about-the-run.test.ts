import { expect, test } from "vitest";
import { dependsOnToday, describesRun } from "../../src/config/pages/about-the-run.ts";

const setUp = { type: "chunk", code: "start <- Sys.time()\nborn <- d$born" };

test.each([
  ["inline", "Sys.Date()", true, false],
  ["inline", 'format(Sys.time(), "%d %B, %Y", tz = "UTC")', true, false],
  ["inline", 'datetime.date.today().strftime("%Y")', true, false],
  ["inline", 'round(difftime(Sys.time(), start, units = "mins"), 1)', true, false],
  ["inline", "mean(Sys.Date() - born)", false, true],
  ["inline", "Sys.Date() - born", false, true],
  ["inline", 'Sys.Date() - as.Date("1990-01-01")', false, true],
  ["inline", "mean(born)", false, false],
  ["chunk", "age <- Sys.Date() - born", false, true],
  ["chunk", "age <- as.Date(Sys.time()) - born", false, true],
  ["chunk", "fit <- slow(); Sys.time() - start", false, false],
  ["chunk", "# Versions\nSys.Date()\nprint(sessionInfo(),\n  locale = FALSE)", true, false],
  ["chunk", "library(git2r)\nrepo <- git2r::repository()\nrepo |>\n  summary()", true, false],
  ["chunk", "summary(fit)\nsessionInfo()", false, false],
  ["chunk", "sessionInfo(); coef(fit)", false, false],
])("%s code %j only describes the run: %s; depends on today: %s", (type, code, isOfRun, isOfToday) => {
  const cells = [setUp, { type, code }];
  expect([describesRun(cells[1], cells), dependsOnToday(cells)]).toEqual([isOfRun, isOfToday]);
});
