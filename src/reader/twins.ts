import type { Table } from "../catalog/table.ts";
import { columnsOf } from "../plan/folds.ts";
import type { Query } from "../plan/tree.ts";
import type { Derivation } from "./chart/derive.ts";
import type { Mentions } from "./mentions/mentions.ts";
import type { TableRanking } from "./rank-tables.ts";

/** Other tables that a question fits as well as the one it was read in: they have its columns, its words and its values. */
export function twinsOf(
  query: Query,
  { lattice, skipped }: Derivation,
  { values }: Mentions,
  { ranked }: TableRanking,
): Table[] {
  const { lexicon, tokens } = lattice;
  const own = ranked.find(({ table }) => table === lexicon.table);
  if (!own || lexicon.joined) return [];
  const typeOf = ({ columns }: Table, name: string): string | undefined =>
    columns.find((column) => column.name === name)?.type;
  const used = columnsOf(query);
  const sought = values.filter(
    ({ op, hits }) => op === "=" && hits.some((hit) => hit.table === own.table.name && used.includes(hit.column)),
  );
  const telling = [...tokens.keys()].filter((at) => skipped.includes(at) || tokens[at]?.kind === "content");
  return ranked
    .filter(
      ({ table, overlap }) =>
        table !== own.table &&
        table.data &&
        used.every((name) => typeOf(table, name) === typeOf(own.table, name)) &&
        telling.every(
          (at) =>
            (overlap.topic[at] ?? 0) >= (own.overlap.topic[at] ?? 0) &&
            (overlap.known[at] ?? 0) >= (own.overlap.known[at] ?? 0),
        ) &&
        sought.every(({ hits }) => hits.some((hit) => hit.table === table.name)),
    )
    .map(({ table }) => table);
}
