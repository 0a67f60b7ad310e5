import { randomInt, randomUUID } from "node:crypto";
import { mkdir, readdir, rm, writeFile } from "node:fs/promises";
import { hostname } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { CatatqaError, codeOf } from "./errors.ts";

const HOST = hostname().replace(/[^\w.-]/g, "-");

/** A file name that says which process made it. */
export function ownedName(): string {
  return `${process.pid}@${HOST}@${randomUUID()}`;
}

/** Whether the process that made a file with `ownedName` is known to have ended. */
export function isAbandoned(name: string): boolean {
  const [pid, host] = name.split("@");
  if (host !== HOST) return false;
  try {
    process.kill(Number(pid), 0);
    return false;
  } catch (error) {
    return codeOf(error) === "ESRCH";
  }
}

/**
 * Takes the lock of a folder, and gives the function that releases it.
 * Each contender leaves a ticket and wins only when alone, so clearing a dead holder's ticket cannot race.
 */
export async function lockFolder(folder: string, waitMs: number): Promise<() => Promise<void>> {
  const tickets = join(folder, "lock");
  const mine = ownedName();
  const release = (): Promise<void> => rm(join(tickets, mine), { force: true });
  const deadline = Date.now() + waitMs;
  await mkdir(tickets, { recursive: true });
  for (;;) {
    await writeFile(join(tickets, mine), "");
    const others = (await readdir(tickets)).filter((name) => name !== mine && name.includes("@"));
    const dead = others.filter(isAbandoned);
    await Promise.all(dead.map((name) => rm(join(tickets, name), { force: true })));
    const holder = others.find((name) => !dead.includes(name));
    if (holder === undefined) return release;
    await release();
    if (Date.now() >= deadline) {
      const [pid, host] = holder.split("@");
      throw new CatatqaError(
        "locked",
        `${folder} is held by another process (${pid} on ${host}). Wait for it, or delete ${tickets} if it has ended.`,
      );
    }
    await sleep(randomInt(5, 50));
  }
}
