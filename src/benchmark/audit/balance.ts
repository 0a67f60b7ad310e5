import type { BenchmarkRecord } from "../record.ts";
import type { Finding } from "./finding.ts";

const STANDARD_ERRORS = 3;
const TOLERATED_SKEW = 0.1;

/** Counts each file's true and false claims. A skewed set rewards a solver that always gives one answer. */
export class Balance {
  readonly #files = new Map<string, { line: number; claims: number; trueClaims: number }>();

  add({ file, line, answer }: BenchmarkRecord): void {
    if (typeof answer !== "boolean") return;
    const tally = this.#files.get(file) ?? { line, claims: 0, trueClaims: 0 };
    tally.claims++;
    tally.trueClaims += Number(answer);
    this.#files.set(file, tally);
  }

  /** One finding for each skewed file, placed at its first claim. */
  findings(): Finding[] {
    return [...this.#files].flatMap(([file, { line, claims, trueClaims }]): Finding[] => {
      const share = trueClaims / claims;
      if (Math.abs(share - 0.5) <= Math.max(TOLERATED_SKEW, (STANDARD_ERRORS * 0.5) / Math.sqrt(claims))) return [];
      const detail = `${Math.round(share * 100)}% of the file's ${claims} claims are labelled true, not about half.`;
      return [{ file, line, kind: "unbalanced_judgments", detail }];
    });
  }
}
