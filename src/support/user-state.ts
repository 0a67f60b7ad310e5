import { appendFileSync, mkdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";

/** A set of lines that outlasts a command, and belongs to the user and not to any catalog. */
export class RememberedSet {
  constructor(private readonly name: string) {}

  read(): Set<string> {
    try {
      return new Set(readFileSync(this.#path(), "utf8").split("\n").filter(Boolean));
    } catch {
      return new Set();
    }
  }

  /** Being in a set only ever permits something, so a failure to remember loses nothing. */
  add(lines: readonly string[]): void {
    try {
      mkdirSync(dirname(this.#path()), { recursive: true, mode: 0o700 });
      appendFileSync(this.#path(), lines.map((line) => `\n${line}`).join(""));
    } catch {}
  }

  #path(): string {
    return join(process.env.XDG_STATE_HOME || join(homedir(), ".local", "state"), "catatqa", this.name);
  }
}
