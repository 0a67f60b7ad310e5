import type { Catalog } from "../catalog/catalog.ts";
import type { Table } from "../catalog/table.ts";
import { refusedAmong, sourceState, stackChanges } from "../ingest/source-changes.ts";
import { planTables } from "../plan/parts.ts";
import { hint } from "../support/command-hints.ts";
import { counted, listed } from "../support/words.ts";
import type { Reply } from "./reply.ts";

const MOST_FILES_NAMED = 3;

/** What was found of each table's sources, so that a batch of questions looks at them once. */
export type SourceNotes = Map<Table, string[]>;

/** The reply, with a warning for each of its tables that no longer has what its files hold. */
export async function heedingSources(catalog: Catalog, reply: Reply, known: SourceNotes = new Map()): Promise<Reply> {
  const names = reply.plan ? planTables(reply.plan) : [];
  const warnings = [...reply.warnings];
  for (const table of catalog.tables.filter(({ name }) => names.includes(name))) {
    const notes = known.get(table) ?? (await sourceNotesOn(catalog, table));
    known.set(table, notes);
    warnings.push(...notes);
  }
  return { ...reply, warnings };
}

export async function sourceNotesOn(catalog: Catalog, { name, data }: Table): Promise<string[]> {
  if (data?.kind !== "parquet" || !data.path) return [];
  const remedy = `Refresh the table ${hint("catatqa refresh", name)}`;
  if (!data.stack)
    return (await sourceState(data)) === "changed" ? [`${data.file} has changed since it was read. ${remedy}.`] : [];
  const { added, changed: differing, gone } = await stackChanges(catalog, data.path, data.stack);
  const refused = await refusedAmong(differing, data.path, data.stack);
  const changed = differing.filter((file) => !refused.some((one) => one.file === file));
  const isAway = gone.length === data.stack.files.filter(({ parts }) => parts.length > 0).length && added.length === 0;
  const news = Object.entries({ new: added, changed, missing: isAway ? [] : gone }).flatMap(([kind, { length }]) =>
    length > 0 ? counted(length, `${kind} file`) : [],
  );
  const left = data.stack.files.flatMap(({ file, leftOut }) => (leftOut ? file : []));
  const more = left.length > 1 ? ` and ${counted(left.length - 1, "other file")}` : "";
  return [
    ...(news.length > 0
      ? [
          `${data.file} has changed since it was read: it has ${listed(news)}. ${remedy}${gone.length > 0 ? `, and then you can drop the rows of missing files ${hint("--prune")}` : ""}.`,
        ]
      : []),
    ...refused
      .slice(0, MOST_FILES_NAMED)
      .map(
        ({ file, reason }) =>
          `${file} no longer fits ${name}, which keeps its earlier rows. ${reason} Correct the file, and then refresh.`,
      ),
    ...(refused.length > MOST_FILES_NAMED ? [`${refused.length} files no longer fit. ${remedy} to list them.`] : []),
    ...(left.length > 0 ? [`${name} leaves out what did not fit in ${left[0]}${more}.`] : []),
  ];
}
