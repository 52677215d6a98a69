import { statOf } from "./files.ts";
import { watchable } from "./looks.ts";

/** As in 2024-03-01, in UTC. */
function dayOf(date: Date): string {
  return date.toISOString().slice(0, 10);
}

export const today = watchable("today", (): string =>
  dayOf(new Date(Number(process.env.SOURCE_DATE_EPOCH) * 1000 || Date.now())),
);

export const modifiedOn = watchable("modified", (path: string): string => {
  const stats = statOf(path);
  return stats ? dayOf(stats.mtime) : today();
});
