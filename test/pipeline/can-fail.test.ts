// A verdict is earned only if other results would have given another. Each claim of our reports is audited again with
// altered results, until one fails it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test, vi } from "vitest";
import { audit } from "../../src/audit/audit.ts";
import { loadPipeline } from "../../src/config/pipeline.ts";
import { readRows } from "../../src/formats/csv/csv.ts";
import { planSteps } from "../../src/project/compute.ts";
import { seededRandom } from "../../src/runner/worker/random.ts";
import { repository } from "../support/cli.ts";
import { verdicts } from "./record.ts";

// The plan then finds the results that the built package has cached.
vi.mock("../../src/core/files.ts", async (original) => ({
  ...(await original<object>()),
  distFile: (name) => `${process.cwd()}/dist/${name}`,
}));

const MOST_TRIES = 3000;
const pipeline = loadPipeline({ root: repository });
const judged = pipeline.claims.filter(({ isObservation, unchecked }) => !isObservation && !unchecked);
let results;

beforeAll(async () => {
  verdicts();
  results = await planSteps(pipeline);
});

/**
 * Gives a function that alters some fields of a result, each by one amount or value by value, and keeps its shape.
 * A task's parameters stay as they are.
 */
function alteration(random) {
  const pick = (items) => items[Math.floor(random() * items.length)];
  const changes = new Map();
  const newChange = () => {
    const [factor, shift] = [pick([-1, 0, 0.1, 0.5, 2, 10]), pick([0, 0, 0.001, 1])];
    const noisy = (value) => value * Math.exp(4 * random() - 2);
    return pick([undefined, undefined, (value) => factor * value + shift, noisy]);
  };
  const alter = (value, field) => {
    if (field === "params" || value === null) return value;
    if (Array.isArray(value)) return value.map((item) => alter(item, field));
    if (typeof value === "object")
      return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, alter(item, key)]));
    if (!changes.has(field)) changes.set(field, newChange());
    const change = changes.get(field);
    if (!change) return value;
    if (typeof value === "number") return change(value);
    // Text may be a list of items.
    return typeof value === "boolean"
      ? random() < 0.5
      : value.replace(/\d+/g, (digits) => Math.round(change(Number(digits))));
  };
  return alter;
}

/** Gives a function from an alteration to the claim's verdict. */
async function auditor(claim) {
  const step = pipeline.steps.get(`claim:${claim.name}`);
  const rule = step && (await import(join(repository, step.action.file)))[step.action.exportName];
  const files = (step?.inputs ?? []).map(({ written }) => [
    written,
    readRows(readFileSync(join(repository, step.folder, written)), written),
  ]);
  return (alter) => {
    const result = (name) => alter(results.value(name), name);
    const find = () => {
      const needs = Object.fromEntries(step.needs.map((name) => [name, result(name)]));
      // What a claim with no results examines is a printed table, or else a printed number.
      const alterIf = (isExamined, value) => (isExamined && step.needs.length === 0 ? alter(value) : value);
      const inputs = Object.fromEntries(files.map(([name, rows]) => [name, { rows: () => alterIf(true, rows) }]));
      return rule({ needs, inputs, params: alterIf(files.length === 0, step.params) });
    };
    const value = (name) => (name === step?.id ? find() : result(name));
    const altered = new Proxy(results, {
      get: (_, key) => (key === "value" ? value : (results[key].bind?.(results) ?? results[key])),
    });
    return audit({ ...pipeline, claims: [claim] }, altered)[0].verdict;
  };
}

function canFail(verdictUnder) {
  const random = seededRandom("00002017");
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    try {
      if (verdictUnder(alteration(random)) === "not-reproduced") return true;
    } catch {
      // A result that makes no sense is refused, which is no verdict.
    }
  }
  return false;
}

test.each(judged)("some result would fail $name", async (claim) => {
  const verdictUnder = await auditor(claim);
  expect(verdictUnder((value) => value)).toBe(verdicts()[claim.name]);
  expect(canFail(verdictUnder)).toBe(true);
});

test("a rule that passes whatever the results is found out", () => {
  const rule = ({ sizes }) => (sizes.every((size) => size * size >= 0) ? "reproduced" : "not-reproduced");
  expect(canFail((alter) => rule(alter({ sizes: [1, 2, 3] })))).toBe(false);
});

test("a claim that only rereads a printed table says that it was not recomputed", () => {
  const rereading = judged.filter(({ name }) => {
    const step = pipeline.steps.get(`claim:${name}`);
    return step?.needs.length === 0 && step.inputs;
  });
  expect(rereading.length).toBeGreaterThan(0);
  for (const { name, assumes } of rereading) expect(assumes, name).toContain("not recomputed");
});
