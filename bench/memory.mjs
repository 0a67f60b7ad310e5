import { existsSync, readFileSync } from "node:fs";

const STATUS = "/proc/self/status";

/** This process's peak memory. On Linux, `maxRSS` is never below what its parent held when it started. */
export function ownPeakMegabytes() {
  const own = existsSync(STATUS) && /VmHWM:\s*(\d+)/.exec(readFileSync(STATUS, "utf8"))?.[1];
  return Number(own || process.resourceUsage().maxRSS) / 1024;
}
