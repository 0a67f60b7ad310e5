import type { Table } from "../catalog/table.ts";
import { weightOf, wordOverlap } from "./candidates/context.ts";
import { lexiconOf } from "./lexicon/lexicon.ts";
import type { Mentions } from "./mentions/mentions.ts";
import { indicesOf } from "./mentions/tokens.ts";
import { specificity } from "./mentions/value.ts";

export interface TableRanking {
  /** Best first. */
  ranked: { table: Table; fit: number }[];
  /** For each token, 1 where one table knows it, and less where more do. */
  rarity: number[];
}

/** Ranks tables by how much of a question their words and values could account for, wherever these stand. */
export function rankTables(mentions: Mentions, tables: readonly Table[]): TableRanking {
  const { tokens, values } = mentions;
  const overlaps = tables.map((table) => ({ table, ...wordOverlap(mentions, lexiconOf(table)) }));
  const rarity = tokens.map(
    (_, at) => 1 / Math.sqrt(overlaps.filter(({ topic, known }) => topic[at] || known[at]).length || 1),
  );
  const ranked = overlaps.map(({ table, topic, known }) => {
    const credit = known.map((amount, at) => {
      const about = topic[at] ?? 0;
      return Math.max(amount, 0.7 * about) + 0.7 * (rarity[at] ?? 0) * Math.max(about, amount / 2);
    });
    for (const value of values.filter(({ hits }) => hits.some((hit) => hit.table === table.name))) {
      const worth = value.kind === "number" ? 0.2 + 2 * specificity(value) : 1 + Math.min(1, value.text.length / 12);
      for (const at of indicesOf(value.core))
        credit[at] = Math.max(credit[at] ?? 0, at === value.core.from ? worth : 1);
    }
    return {
      table,
      fit: tokens.reduce((sum, token, at) => sum + weightOf(token) * (credit[at] ?? 0), table.data ? 0.3 : 0),
    };
  });
  return { ranked: ranked.sort((a, b) => b.fit - a.fit), rarity };
}
