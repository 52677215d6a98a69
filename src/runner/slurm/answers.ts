// What Slurm's words mean for us. They are those of squeue(1) and of its page "Job Reason Codes".

/** One element of a job array, as squeue lists it. */
export interface ArrayElement {
  id: string;
  /** The array's job id. */
  array: string;
  state: string;
  reason: string;
  partitions: string[];
}

const UNDER_WAY =
  /^(PENDING|CONFIGURING|RUNNING|COMPLETING|SUSPENDED|STOPPED|SIGNALING|RESIZING|STAGE_OUT|RE(QUEUE|SV_DEL_HOLD).*)$/;
const INTERRUPTED = /^(PREEMPTED|NODE_FAIL|BOOT_FAIL)$/;

/**
 * Limits on what one job may ask for, and on who may ask. Limits on a user or group pass as other jobs end.
 * PartitionNodeLimit also stands for nodes that are down, and InvalidAccount for accounts that are not yet loaded.
 */
const LASTING_REASONS = [
  /^(QOS|Assoc)Max\w*Per(Job|Node)/,
  /^QOSMin/,
  /^(Account|QOS)NotAllowed$/,
  /^(Partition(Config|TimeLimit)|MaxMemPerLimit|InvalidQOS|BadConstraints|DependencyNeverSatisfied)$/,
];

/** The limits on queued jobs: MaxSubmitJobs and GrpSubmitJobs by name, and the whole cluster's MaxJobCount. */
const QUEUE_IS_FULL = /\w*SubmitJob\w*|Resource temporarily unavailable|Unable to create job record/;
const OUT_OF_SERVICE =
  /Socket timed out|Unable to contact slurm controller|Zero Bytes were transmitted|Connection (refused|reset|timed out)|Communication \w+ failure|in standby mode|Required partition not available/;

/** The same in the job's own environment, in squeue's list and in the name of its output file. */
export function elementId(array: string | undefined, index: string): string {
  return array ? `${array}_${index}` : index;
}

/** Slurm leaves such a job pending for ever. With several partitions, its reason speaks for only one of them. */
export function canNeverStart({ state, reason, partitions }: ArrayElement): boolean {
  return state === "PENDING" && partitions.length === 1 && LASTING_REASONS.some((pattern) => pattern.test(reason));
}

export function isLive(element: ArrayElement): boolean {
  return UNDER_WAY.test(element.state) && !canNeverStart(element);
}

/** Whether the cluster ended it, through no fault of its task. */
export function wasInterrupted({ state }: ArrayElement): boolean {
  return INTERRUPTED.test(state);
}

/** The limit that a refusal names, if fewer jobs might be accepted. */
export function queueLimitIn(refusal: string): string | undefined {
  return QUEUE_IS_FULL.exec(refusal)?.[0];
}

/** Whether the same request may succeed later. It may even have been carried out. */
export function isOutOfService(refusal: string): boolean {
  return OUT_OF_SERVICE.test(refusal);
}
