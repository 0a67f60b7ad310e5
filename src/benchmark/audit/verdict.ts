import type { Answer } from "../../plan/answer.ts";
import type { BenchmarkRecord } from "../record.ts";
import { CAUSES, type Defect } from "./finding.ts";
import type { Recomputed } from "./recompute.ts";
import { checkWithoutTable } from "./record-checks.ts";

/** A record with all that was learnt of it alone. */
export interface Examined {
  record: BenchmarkRecord;
  recomputed: Recomputed;
  wording: Defect[];
}

export interface Verdict {
  record: BenchmarkRecord;
  defects: Defect[];
  /** The right answer, where that mends every defect. */
  repair?: Answer;
}

/** `doubt` says why the record's table seems to be another release. Such a table proves only what it reproduces. */
export function verdictOf({ record, recomputed, wording }: Examined, doubt: string | undefined): Verdict {
  const { defects, repair } = answerVerdict(record, recomputed, doubt);
  return { record, defects: [...defects, ...wording], repair: wording.length === 0 ? repair : undefined };
}

function answerVerdict(record: BenchmarkRecord, found: Recomputed, doubt: string | undefined): Omit<Verdict, "record"> {
  const otherRelease = (why: string, start = ""): Omit<Verdict, "record"> => ({
    defects: [
      { kind: "other_release", detail: `${start}${record.table} seems to be another release: ${why}.` },
      ...checkWithoutTable(record),
    ],
  });
  switch (found.outcome) {
    case "agrees":
      return { defects: [] };
    case "unchecked":
      return { defects: checkWithoutTable(record) };
    case "flawed":
      return { defects: [found.defect], repair: doubt ? undefined : found.repair };
    case "foreign":
      return otherRelease(found.sign);
    case "differs": {
      const { explanation, detail, repair } = found;
      // One claim about an absent value is a false claim, and only many make the table doubtful.
      const why = (record.tool === "making_judge" ? undefined : found.sign) ?? doubt;
      if (why && !explanation?.isReproduced) return otherRelease(why, `${detail} `);
      const cause = explanation && { cause: explanation.cause, detail: `${detail} ${CAUSES[explanation.cause]}` };
      return { defects: [{ kind: "wrong_answer", detail, ...cause }], repair };
    }
  }
}
