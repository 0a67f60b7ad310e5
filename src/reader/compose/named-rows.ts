import type { Table } from "../../catalog/table.ts";
import type { Mentions } from "../mentions/mentions.ts";
import { isPlural, isWordOf } from "../mentions/tokens.ts";
import { scoreOf } from "../rank.ts";
import type { Candidate } from "../reading.ts";
import { keyFor } from "./join.ts";

/** "How many runs used a metal with..." asks for rows of the table of runs, and not of the one where it looks metals up. */
export function doubtOtherRows(
  { tokens, cues }: Mentions,
  tables: readonly Table[],
  base: Table,
  candidates: Candidate[],
): Candidate[] {
  const opener = cues.find(({ kind, to }) => (kind === "count" || kind === "ask") && isPlural(tokens[to]));
  const noun = opener && tokens[opener.to];
  if (!noun || isWordOf(base.name, noun)) return candidates;
  const meant = tables.find(
    (table) => isWordOf(table.name, noun) && table.columns.some((column) => keyFor(column, base)),
  );
  if (!meant) return candidates;
  const doubt = { doubts: 1 };
  return candidates.map((candidate) =>
    candidate.plan.join?.table === meant.name
      ? candidate
      : {
          ...candidate,
          score: candidate.score + scoreOf(doubt),
          features: [...candidate.features, doubt],
          doubts: [...candidate.doubts, `The question asks for rows of ${meant.name}, and not of ${base.name}.`],
        },
  );
}
