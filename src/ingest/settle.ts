import { copyFile } from "node:fs/promises";
import { join } from "node:path";
import type { Catalog } from "../catalog/catalog.ts";
import { summarizeTable, type TableSummary } from "../catalog/summary.ts";
import { hint } from "../support/command-hints.ts";
import { CatatqaError, unknownName } from "../support/errors.ts";
import { finishTable } from "./finish-table.ts";
import { fingerprintOf, settledHash } from "./hashes.ts";
import { keepingAnnotations } from "./keep-annotations.ts";
import { readOptionsSchema } from "./options.ts";
import { type Place, readFileTables } from "./read-file.ts";
import { workingDatabase } from "./workspace.ts";

/** Chooses a reading for one of a table's doubts. The choice stays through `replace`. */
export async function settleDoubt(catalog: Catalog, name: string, id: string, reading: string): Promise<TableSummary> {
  catalog.refresh();
  const { data, doubts = [] } = catalog.table(name);
  const doubt = doubts.find((one) => one.id === id);
  if (data?.kind === "parquet" && data.settled?.[id] === reading) return summarizeTable(catalog.table(name));
  if (data?.kind === "parquet" && data.settled?.[id] !== undefined) {
    const remedy = `To choose again, add its file without the stored choices ${hint("--replace --forget")}`;
    throw new CatatqaError("usage", `"${id}" of table "${name}" is settled as ${data.settled[id]}. ${remedy}.`);
  }
  if (data?.kind !== "parquet" || doubts.length === 0)
    throw new CatatqaError("usage", `Table "${name}" has no doubts.`);
  if (!doubt)
    throw unknownName(
      "doubt",
      id,
      doubts.map((one) => one.id),
      ` in table "${name}"`,
    );
  const readings = doubt.readings.map((one) => one.name);
  if (!readings.includes(reading)) throw new CatatqaError("usage", `Settle "${id}" as ${readings.join(" or ")}.`);
  if (data.stack) {
    const { restack } = await import("./stack/restack.ts");
    await restack(catalog, name, { settled: { ...data.settled, [id]: reading } });
    return summarizeTable(catalog.table(name));
  }
  if (!data.source || catalog.stateOf("source", data.source) !== "intact")
    throw new CatatqaError("damaged", `The catalog's copy of ${data.file} is damaged or missing. Add the file again.`);

  const [source, settled] = [catalog.placeOf("source", data.source), { ...data.settled, [id]: reading }];
  const isItsPlace = ({ sheet, part }: Place): boolean => sheet === data.sheet && part === data.part;
  await catalog.withStaging(async (scratch) => {
    // The file's name has a say in its format.
    const path = join(scratch, `source-${data.file.slice(-100)}`);
    await copyFile(source, path);
    const workspace = { scratch, database: workingDatabase(scratch), onStep() {} };
    try {
      const options = readOptionsSchema.parse({ ...data.options, sheet: data.sheet });
      const read = await readFileTables({ ...workspace, path, originalPath: data.path, options }, (at) =>
        isItsPlace(at) ? settled : undefined,
      );
      const inputs =
        read.inputsHash &&
        fingerprintOf(`${data.source}${read.inputsHash}`, readOptionsSchema.parse(data.options ?? {}));
      if (inputs && !data.hash.startsWith(inputs)) {
        const cause = `The files that ${data.file} takes in have changed or moved since it was added`;
        throw new CatatqaError("conflict", `${cause}. Add it again ${hint("--replace")}, and then settle.`);
      }
      const found = read.tables.find(isItsPlace);
      if (!found) throw new CatatqaError("invalid_input", `Read that way, ${data.file} gives no table "${name}".`);
      const hash = settledHash(data.hash, settled);
      const { table, files } = await finishTable(catalog, found, name, { ...data, hash, settled }, workspace);
      await catalog.change((tables) => {
        if (!tables.some((old) => old.name === name && old.data?.hash === data.hash))
          throw new CatatqaError("exists", `Table "${name}" changed meanwhile. Look at its doubts again.`);
        return tables.map((old) => (old.name === name ? keepingAnnotations(table, old) : old));
      }, files);
    } finally {
      await workspace.database.close();
    }
  });
  return summarizeTable(catalog.table(name));
}
