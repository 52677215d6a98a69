// A batch is a folder on the shared disk that holds some jobs. The elements of a job array each claim jobs from it,
// one after another, and leave their replies there. So tiny tasks share an element without anyone knowing beforehand
// which are tiny, and a later run can pick up where a dead one stopped.
import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { placeFile } from "../../core/move-file.ts";
import type { Assignment, Job, JobFile, Reply } from "../job.ts";

/** An element takes no further job after this long. */
export const CLAIMING_SECONDS = 30;

/** What jobs share is stored once. */
interface Contents {
  assignments: Assignment[];
  fileLists: JobFile[][];
  jobs: (Omit<Job, "assignment" | "files"> & { assignment: number; files: number })[];
}

export interface Submission {
  /** The latest array's job id. */
  id: string;
  cluster?: string;
}

export class Batch {
  readonly folder: string;
  readonly jobs: Job[];

  constructor(folder: string, jobs: Job[]) {
    this.folder = folder;
    this.jobs = jobs;
  }

  static create(parent: string, jobs: Job[], owner: string): Batch {
    const batch = new Batch(join(parent, `recount-${randomUUID().slice(0, 13)}`), jobs);
    const assignments = indexOf(jobs.map((job) => job.assignment));
    const fileLists = indexOf(jobs.map((job) => job.files));
    const contents: Contents = {
      assignments: [...assignments.keys()],
      fileLists: [...fileLists.keys()],
      jobs: jobs.map((job) => ({
        ...job,
        assignment: assignments.get(job.assignment) ?? 0,
        files: fileLists.get(job.files) ?? 0,
      })),
    };
    for (const name of ["claims", "replies", "output"]) mkdirSync(join(batch.folder, name), { recursive: true });
    batch.setOwner(owner);
    batch.#write("jobs.json", contents);
    return batch;
  }

  static open(folder: string): Batch | undefined {
    const contents = readJson<Contents>(join(folder, "jobs.json"));
    const jobs = contents?.jobs.map((job) => ({
      ...job,
      assignment: contents.assignments[job.assignment],
      files: contents.fileLists[job.files],
    }));
    return jobs && new Batch(folder, jobs);
  }

  /** Its arrays have this name, by which they can be found even if an id was never written down. */
  get name(): string {
    return basename(this.folder);
  }

  owner(): { run: string; signedAt: number } {
    const file = join(this.folder, "owner");
    return { run: JSON.parse(readFileSync(file, "utf8")), signedAt: statSync(file).mtimeMs };
  }

  setOwner(owner: string): void {
    this.#write("owner", owner);
  }

  submission(): Submission | undefined {
    return readJson(join(this.folder, "submission"));
  }

  setSubmission(submission: Submission): void {
    this.#write("submission", submission);
  }

  /** Whether this element is the first to ask for the job. */
  claim(key: string, element: string): boolean {
    try {
      writeFileSync(join(this.folder, "claims", key), JSON.stringify(element), { flag: "wx" });
      return true;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "EEXIST") return false;
      throw error;
    }
  }

  claimant(key: string): string | undefined {
    return readJson(join(this.folder, "claims", key));
  }

  keys(part: "claims" | "replies"): Set<string> {
    return new Set(existsSync(join(this.folder, part)) ? readdirSync(join(this.folder, part)) : []);
  }

  reply(key: string): Reply | undefined {
    return readJson(join(this.folder, "replies", key));
  }

  setReply(key: string, reply: Reply): void {
    this.#write(join("replies", key), reply);
  }

  /** What Slurm and the element itself printed. */
  outputFile(element: string): string {
    return join(this.folder, "output", element);
  }

  remove(): void {
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 });
  }

  #write(name: string, value: unknown): void {
    placeFile(join(this.folder, name), (temporary) => writeFileSync(temporary, JSON.stringify(value)));
  }
}

function indexOf<T>(items: T[]): Map<T, number> {
  return new Map([...new Set(items)].map((item, index) => [item, index]));
}

/** Undefined while the file is absent, or is still being written. */
function readJson<T>(path: string): T | undefined {
  try {
    return JSON.parse(readFileSync(path, "utf8"));
  } catch {
    return undefined;
  }
}
