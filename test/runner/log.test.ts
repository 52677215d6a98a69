import { expect, test } from "vitest";
import { Blobs } from "../../src/runner/cache/blobs.ts";
import { Log } from "../../src/runner/host/log.ts";
import { folder } from "../support/cli.ts";

test("a line of a log stays whole, though the other stream prints in the middle of it", () => {
  const [log, blobs] = [new Log(() => ""), new Blobs(folder())];
  log.write("slope ", "stdout");
  log.write("Careful!\n", "stderr");
  log.write("0.5\nDone", "stdout");
  expect(blobs.readText(log.keep(blobs).log)).toBe("Careful!\nslope 0.5\nDone");
});
