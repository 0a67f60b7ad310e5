import type { Answer } from "../../plan/answer.ts";
import type { BenchmarkRecord } from "../record.ts";
import { CAUSES, type Defect, type Finding } from "./finding.ts";
import type { Recomputed } from "./recompute.ts";
import { checkWithoutTable } from "./record-checks.ts";

/** A record with all that was learnt of it, short of whether its table is another release. */
export interface Examined {
  record: BenchmarkRecord;
  recomputed: Recomputed;
  wording: Defect[];
  /** What it repeats of the records before it. */
  repeats: Finding[];
}

export interface Verdict {
  record: BenchmarkRecord;
  defects: Defect[];
  repeats: Finding[];
  /** The right answer, where that mends every defect. */
  repair?: Answer;
}

type AnswerVerdict = Pick<Verdict, "defects" | "repair">;

/** `doubt` says why the record's table seems to be another release. Such a table proves only what it reproduces. */
export function verdictOf({ record, recomputed, wording, repeats }: Examined, doubt: string | undefined): Verdict {
  const { defects, repair } = answerVerdict(record, recomputed, doubt);
  const all = [...defects, ...wording];
  return {
    record,
    defects: all,
    // A record that is at fault anyway needs no word on being a repeat.
    repeats: repeats.filter(({ kind }) => all.length === 0 || kind !== "repeated_question"),
    repair: wording.length === 0 ? repair : undefined,
  };
}

/** Whether it will have no finding, whatever its table turns out to be. */
export function isSound({ recomputed, wording, repeats }: Examined): boolean {
  return recomputed.outcome === "agrees" && wording.length + repeats.length === 0;
}

function answerVerdict(record: BenchmarkRecord, found: Recomputed, doubt: string | undefined): AnswerVerdict {
  const otherRelease = (why: string, start = ""): AnswerVerdict => ({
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
