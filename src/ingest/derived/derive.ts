import { stat } from "node:fs/promises";
import type { Catalog, StagedFile } from "../../catalog/catalog.ts";
import { otherReading } from "../../catalog/doubts.ts";
import { summarizeTable, type TableSummary } from "../../catalog/summary.ts";
import type { Derivation, StoredDoubt, Table } from "../../catalog/table.ts";
import { unitInHeader } from "../../notation/stated-unit.ts";
import { hint } from "../../support/command-hints.ts";
import { CatatqaError, unknownName } from "../../support/errors.ts";
import type { Settled } from "../findings.ts";
import { derivedHash, settledHash } from "../hashes.ts";
import { indexed } from "../index-table.ts";
import { workingDatabase } from "../workspace.ts";
import { type Computed, inputsOf, notesOn, withDerived, withDerivedInDoubt, withWhatWasSaid } from "./compute.ts";
import { parseDefinition } from "./definition.ts";

export interface DeriveOptions {
  /** The unit to give the result in. The default is the one in its name, or else the one that the formula gives. */
  unit?: string;
  /** Lets it take the place of a derived column of the same name. */
  replace?: boolean;
}

/** Adds a column such as `Yield = Conversion * Selectivity / 100`. It is made again whenever its table is read again. */
export async function deriveColumn(
  catalog: Catalog,
  name: string,
  definition: string,
  options: DeriveOptions = {},
): Promise<TableSummary> {
  catalog.refresh();
  const table = catalog.table(name);
  const { derived = [] } = table;
  const parsed = parseDefinition(definition, table.columns);
  const stated = /[)\]%]$/.test(parsed.name) && definition.includes("=") ? unitInHeader(parsed.name) : undefined;
  const made: Derivation = { ...parsed, unit: options.unit || stated, inputs: inputsOf(parsed.formula), basis: "" };
  const old = derived.find((one) => one.name === made.name);
  if (old && !options.replace && (old.formula !== made.formula || old.unit !== made.unit))
    throw new CatatqaError(
      "exists",
      `"${old.name}" is already ${old.formula}. Replace it ${hint("--replace")}, or give another name.`,
    );
  return rederive(
    catalog,
    table,
    old ? derived.map((one) => (one === old ? made : one)) : [...derived, made],
    made.name,
  );
}

export async function removeDerivedColumn(catalog: Catalog, name: string, column: string): Promise<TableSummary> {
  catalog.refresh();
  const table = catalog.table(name);
  const { derived = [] } = table;
  if (!derived.some((one) => one.name === column))
    throw unknownName(
      "derived column",
      column,
      derived.map((one) => one.name),
    );
  const user = derived.find(({ inputs }) => inputs.includes(column));
  if (user) throw new CatatqaError("conflict", `"${user.name}" is made from "${column}". Remove that first.`);
  return rederive(
    catalog,
    table,
    derived.filter((one) => one.name !== column),
  );
}

/** Works out a stored table's derived columns again, in each of its readings. It fails if `needed` cannot be made. */
export async function rederive(
  catalog: Catalog,
  table: Table,
  derived: Derivation[],
  needed?: string,
): Promise<TableSummary> {
  const { name, data } = table;
  if (data?.kind !== "parquet") {
    const reason = data
      ? "lives in Trino. Make a view there, or derive the column in a plan"
      : 'has no data. Add its file with "add"';
    throw new CatatqaError("no_data", `Table "${name}" ${reason}.`);
  }
  await catalog.withStaging(async (scratch) => {
    const workspace = { scratch, database: workingDatabase(scratch), onStep() {} };
    const files: StagedFile[] = [];
    const store = async (reading: Table, settled: Settled | undefined): Promise<Computed & { hash: string }> => {
      const path = catalog.dataPath(reading.data?.hash ?? "");
      const rows = { ...reading, path, rowBytes: (await stat(path)).size / reading.rows };
      const computed = await withDerived(catalog, { ...reading, derived }, rows, workspace);
      const { table: read, index } = await indexed(
        { ...computed, notes: [], doubts: [], settings: { format: "" } },
        workspace,
      );
      const hash = derivedHash(settledHash(data.hash, settled), computed.derived);
      files.push(
        { from: read.path, to: catalog.placeOf("data", hash) },
        { from: index, to: catalog.placeOf("index", hash) },
      );
      return { ...computed, columns: read.columns, hash };
    };
    try {
      const main = await store(table, data.settled);
      const problem = main.problems.get(needed ?? "");
      if (problem) throw problem;
      const earlier = table.columns.flatMap(({ name, formula }) => (formula ? name : []));
      const doubts: StoredDoubt[] = [];
      for (const doubt of table.doubts ?? []) {
        const other = otherReading(table, doubt);
        const stored = other && (await store(other, { ...data.settled, [doubt.id]: doubt.readings[1]?.name ?? "" }));
        doubts.push({
          ...withDerivedInDoubt(doubt, derived, earlier),
          other: stored && { hash: stored.hash, rows: stored.rows, columns: stored.columns },
        });
      }
      const next: Table = {
        ...table,
        columns: withWhatWasSaid(main.columns, table),
        notes: notesOn(main, table.notes),
        doubts: table.doubts && doubts,
        derived: derived.length > 0 ? main.derived : undefined,
        data: { ...data, hash: main.hash },
      };
      await catalog.change((tables) => {
        if (JSON.stringify(tables.find((one) => one.name === name)) !== JSON.stringify(table))
          throw new CatatqaError("exists", `Table "${name}" changed meanwhile. Try again.`);
        return tables.map((one) => (one.name === name ? next : one));
      }, files);
    } finally {
      await workspace.database.close();
    }
  });
  return summarizeTable(catalog.table(name));
}
