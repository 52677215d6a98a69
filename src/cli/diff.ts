import { type Command, Option } from "commander";
import { PAGE_FILE } from "../config/root.ts";
import { describePlace } from "../core/errors.ts";
import { toJson } from "../core/json.ts";
import { codeSpan, counted, oneLine } from "../core/text.ts";
import type { Change } from "../record/changes.ts";
import { command, documentArgument, type JobsOption, jobsOption } from "./options.ts";
import { print, textTable, warn } from "./output.ts";

interface Options extends JobsOption {
  json?: boolean;
  markdown?: boolean;
}

const HEADINGS = ["Where", "What", "Name", "Old", "New"];
/** GitHub drops a job's summary of over a megabyte, and refuses a comment of over 65,536 characters. */
const MOST_MARKDOWN_ROWS = 300;

export function register(program: Command): void {
  const description = "list the published numbers and verdicts that differ from the record at a commit";
  command(program, "diff [revision]", description, "diff", "diff submitted paper.qmd", "diff origin/main --markdown")
    .addArgument(documentArgument())
    .addOption(jobsOption())
    .option("--json", "print each change, with its values in full")
    .addOption(new Option("--markdown", "print a table for a pull request").conflicts("json"))
    .action(diff);
}

async function diff(first: string | undefined, second: string | undefined, options: Options): Promise<void> {
  const { jobs, json, markdown } = options;
  const [revision = "HEAD", document] = PAGE_FILE.test(first ?? "") ? [second, first] : [first, second];
  const [{ compute, openPipeline }, { diffResults, recordAt }] = await Promise.all([
    import("./project.ts"),
    import("../project/diff.ts"),
  ]);
  const pipeline = openPipeline(document);
  const recorded = recordAt(pipeline, revision);
  const changes = await diffResults(
    recorded,
    pipeline,
    await compute(pipeline, [...pipeline.steps.values()], { jobs }),
  );
  if (recorded.version === 1) warn("That record has version 1, which holds no table's cells and no figure's values.");
  if (json) return print(toJson(changes, 2));
  const since = (name: string): string =>
    `${changes.length === 0 ? "No published number, figure or verdict has changed" : counted(changes.length, "change")} since ${name}.`;
  if (changes.length === 0) print(since(markdown ? asText(revision) : revision));
  else if (markdown) print(`**${since(asText(revision))}**\n\n${markdownTable(changes.map(toRow))}`);
  else
    print(
      `${textTable([HEADINGS.map((heading) => heading.toLowerCase()), ...changes.map(toRow)])}\n\n${since(revision)}`,
    );
}

function toRow({ file, line, kind, name, oldText, newText, detail }: Change): string[] {
  const values = detail ? ["", detail] : [oldText ?? "(added)", newText ?? "(removed)"];
  return [file ? describePlace({ file, line }) : "", kind, name, ...values].map((cell) => oneLine(cell));
}

function markdownTable(rows: string[][]): string {
  const shown = rows.slice(0, MOST_MARKDOWN_ROWS).map((row) => row.map(asText));
  const lines = [HEADINGS, HEADINGS.map(() => "---"), ...shown].map((cells) => `| ${cells.join(" | ")} |`);
  return lines.join("\n") + (rows.length > shown.length ? `\n\nAnd ${rows.length - shown.length} more.` : "");
}

/** Markdown that shows just this text. Plain words and numbers need no code span. */
function asText(text: string): string {
  if (/^[\p{L}\p{N} .,%()−×-]*$/u.test(text) && !/www\.|GH-/i.test(text)) return text;
  // A table's row is split at each bar first, even in code, unless a backslash comes before it.
  return codeSpan(text.replaceAll("|", "\\|"));
}
