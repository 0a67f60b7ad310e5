import { appendFileSync, mkdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";

/** Where something is kept that belongs to the user and not to any catalog. */
export function statePath(name: string): string {
  return join(process.env.XDG_STATE_HOME || join(homedir(), ".local", "state"), "catatqa", name);
}

/** A set of lines that outlasts a command. */
export class RememberedSet {
  constructor(private readonly name: string) {}

  read(): Set<string> {
    try {
      return new Set(readFileSync(statePath(this.name), "utf8").split("\n").filter(Boolean));
    } catch {
      return new Set();
    }
  }

  /** Being in a set only ever permits something, so a failure to remember loses nothing. */
  add(lines: readonly string[]): void {
    try {
      mkdirSync(dirname(statePath(this.name)), { recursive: true, mode: 0o700 });
      appendFileSync(statePath(this.name), lines.map((line) => `\n${line}`).join(""));
    } catch {}
  }
}
