// How cost grows with the number of tasks and with the size of a site.
import { stringify } from "yaml";
import { tasksOf } from "../../src/config/matrix.ts";
import { loadPipeline, stepsOfKind } from "../../src/config/pipeline.ts";
import { loadSite } from "../../src/config/site.ts";
import { timeProseEdit } from "./dev.ts";

const CODE = {
  "pipeline/walk.ts": `export default ({ params, random }) => {
    let y = 0;
    return Array.from({ length: params.steps ?? 1 }, (_, x) => ({ x, y: (y += random() - 0.5) }));
  };`,
  "pipeline/show.ts": `export const table = ({ needs }) => ({ rows: Object.values(needs)[0][0].result });
  export function figure({ needs, Plot }) {
    const { rows } = table({ needs });
    return { rows, alt: "A random walk.", plot: { marks: [Plot.line(rows, { x: "x", y: "y" }), Plot.dot(rows, { x: "x", y: "y" })] } };
  }`,
};
const range = (length) => Array.from({ length }, (_, index) => index);

export async function scale(bench) {
  const matrix = (count) => {
    const experiments = { walk: { run: "walk.ts", matrix: { block: range(count / 10), index: range(10) } } };
    return bench.folder({ ...CODE, "pipeline/pipeline.yaml": stringify({ experiments }) });
  };
  await compare(bench, "run", ["1,000 tasks", matrix(1000)], ["10,000 tasks", matrix(10_000)], { cold: true }, 10);
  await compare(bench, "run", ["10 tasks", matrix(10)], ["10,000 tasks", matrix(10_000)], {}, 20);

  const sites = [
    ["a site of our size", bench.folder(site(1))],
    ["ten times that site", bench.folder(site(10))],
  ];
  await compare(bench, "build", ...sites, { cold: true }, 10);
  await compare(bench, "build", ...sites, {}, 10);
  for (const [name, cwd] of sites) bench.row(`A prose edit in \`dev\`, ${name}`, await timeProseEdit(cwd));
}

async function compare(bench, line, [smallName, small], [largeName, large], options, mostTimes) {
  const time = async (cwd) => {
    if (!options.cold) await bench.command(line, { cwd });
    return bench.command(line, { cwd, ...options });
  };
  const state = options.cold ? "cold" : "unchanged";
  const base = await time(small);
  bench.row(`\`${line}\`, ${smallName}, ${state}`, base);
  bench.row(`\`${line}\`, ${largeName}, ${state}`, await time(large), { ...base, name: smallName }, 1 / mostTimes);
}

/** A made-up site with `times` as many pages, experiments, tasks, figures and tables as this repository's. */
function site(times) {
  const ours = loadPipeline({ root: "." });
  const names = (kind) => range(times * stepsOfKind(ours, kind).length).map((index) => `${kind}${index}`);
  const walks = names("experiment");
  const tasksEach = Math.ceil((times * stepsOfKind(ours, "experiment").flatMap(tasksOf).length) / walks.length);
  const walk = () => ({ run: "walk.ts", params: { steps: 40 }, matrix: { index: range(tasksEach) } });
  const pipeline = { experiments: Object.fromEntries(walks.map((name) => [name, walk()])), figures: {}, tables: {} };
  const pages = range(times * loadSite({ root: "." }).pages.length).map((page) => [
    `# Page ${page} {#sec-p${page}}`,
    ...range(5).map(
      (part) =>
        `## Part ${part}\n\n${`A walk of $n_{${page}} + ${part}$ steps reaches {{ ${walks[page % walks.length]}.0.result.${part}.y }}, as @sec-p0 says. `.repeat(6)}\n\n$$\\sum_{i=${page}}^{n} \\frac{x_i^${part}}{n}$$ {#eq-p${page}-${part}}`,
    ),
  ]);
  for (const [kind, prefix] of Object.entries({ figure: "fig", table: "tbl" })) {
    for (const [index, name] of names(kind).entries()) {
      pipeline[`${kind}s`][name] = { run: `show.ts#${kind}`, needs: [walks[index % walks.length]] };
      pages[index % pages.length].push(`::: {#${prefix}-${name}}\nA walk.\n:::`);
    }
  }
  const content = pages.map((blocks, page) => [`content/${page === 0 ? "index" : page}.md`, blocks.join("\n\n")]);
  return { ...CODE, ...Object.fromEntries(content), "pipeline/pipeline.yaml": stringify(pipeline) };
}
