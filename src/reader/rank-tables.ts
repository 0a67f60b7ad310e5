import type { Table } from "../catalog/table.ts";
import { conversion } from "../notation/units.ts";
import { memoized, memoizedFor } from "../support/memo.ts";
import { type Overlap, overlapsOf } from "./lexicon/overlap.ts";
import type { Mentions } from "./mentions/mentions.ts";
import type { Token } from "./mentions/tokens.ts";
import { specificity } from "./mentions/value.ts";

import { propertiesOf } from "./vocabulary/cues.ts";

export interface TableRanking {
  /** Best first. */
  ranked: { table: Table; fit: number; overlap: Overlap }[];
  /** For each token, 1 where one table knows it, and less where more do. */
  rarity: number[];
  /** For each token, how surely it names the topic of some table. */
  topicality: number[];
}

/** "Highest" and "mean" are asked of any table, and not only of one with a column `max` or `avg`. */
const CUE_WEIGHT = 0.3;

const takesUnit = memoizedFor(({ columns }: Table) =>
  memoized((unit) => columns.some(({ annotation }) => annotation.unit && conversion(unit, annotation.unit))),
);

/** Ranks tables by how much of a question their words and values could account for, wherever these stand. */
export function rankTables(mentions: Mentions, tables: readonly Table[]): TableRanking {
  const { tokens, values } = mentions;
  const overlaps = overlapsOf(mentions, tables);
  const rarity = tokens.map(
    (_, at) => 1 / Math.sqrt(overlaps.filter(({ topic, known }) => topic[at] || known[at]).length || 1),
  );
  const topicality = tokens.map((_, at) => overlaps.reduce((most, { topic }) => Math.max(most, topic[at] ?? 0), 0));
  const cells = values.map((value) => ({
    core: value.core,
    holders: new Set(value.hits.map((hit) => hit.table)),
    worth: value.kind === "number" ? 0.2 + 2 * specificity(value) : 1 + Math.min(1, value.text.length / 12),
  }));
  const asking = new Set(
    mentions.cues.flatMap(({ from, kind, isDecisive }) =>
      (isDecisive && kind === "statistic") || (kind === "superlative" && propertiesOf(tokens[from]?.lower).length === 0)
        ? from
        : [],
    ),
  );
  const dates = values.filter(({ kind }) => kind === "date");
  const ranked = tables.map((table, index) => {
    const overlap = overlaps[index] as Overlap;
    const held = cells.filter(({ holders }) => holders.has(table.name));
    const measured = values.filter(({ unit }) => unit && unit !== "%" && takesUnit(table)(unit));
    const hasDates = dates.length > 0 && table.columns.some(({ type }) => type === "date");
    let fit = table.data ? 0.3 : 0;
    tokens.forEach((token, at) => {
      const about = overlap.topic[at] ?? 0;
      const known = overlap.known[at] ?? 0;
      let credit = Math.max(known, 0.7 * about) + 0.7 * (rarity[at] ?? 0) * Math.max(about, known / 2);
      for (const { core, worth } of held)
        if (core.from <= at && at < core.to) credit = Math.max(credit, at === core.from ? worth : 1);
      if (measured.some(({ core }) => core.to === at)) credit = Math.max(credit, 0.6);
      if (hasDates && dates.some(({ core }) => core.from <= at && at < core.to)) credit = Math.max(credit, 1);
      fit += (asking.has(at) ? CUE_WEIGHT : weightOf(token)) * credit;
    });
    return { table, fit, overlap };
  });
  return { ranked: ranked.sort((a, b) => b.fit - a.fit), rarity, topicality };
}

function weightOf({ kind }: Token): number {
  return kind === "content" || kind === "number" ? 1 : kind === "filler" ? 0.45 : 0;
}
