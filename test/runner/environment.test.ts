import { expect, test } from "vitest";
import { hostEnvironment } from "../../src/runner/environment.ts";

test("a command keeps what R and Python need on Windows, in whatever letter case, and nothing else", () => {
  const needed = { Path: "p", SystemRoot: "s", LOCALAPPDATA: "l", APPDATA: "a", ComSpec: "c", PYTHONUTF8: "0" };
  const environment = hostEnvironment({ ...needed, GITHUB_TOKEN: "secret", TZ: "Asia/Tokyo" }, "win32");
  expect(environment).toMatchObject({ ...needed, TZ: "UTC" });
  expect(environment).not.toHaveProperty("GITHUB_TOKEN");
});
