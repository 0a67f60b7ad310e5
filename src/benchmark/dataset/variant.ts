import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Catalog } from "../../catalog/catalog.ts";
import type { Table } from "../../catalog/table.ts";
import { addPaths } from "../../ingest/add.ts";
import type { Cell } from "../../plan/answer.ts";
import { significantDigits } from "../../support/digits.ts";
import { CatatqaError } from "../../support/errors.ts";
import { makeFolder, writeAtomically } from "../../support/files.ts";
import { seededRandom } from "../../support/random.ts";
import { purposeOf } from "../columns/purposes.ts";
import { tableFiles } from "./table-files.ts";

/** Each measurement moves by this much of itself: enough to fail a remembered one, and little enough to stay plausible. */
const CHANGE = { least: 0.03, most: 0.15 };

/** Does work on a passing catalog of these tables, with their measured numbers perturbed. */
export async function withVariant<T>(
  catalog: Catalog,
  names: readonly string[],
  seed: number,
  work: (variant: Catalog) => Promise<T>,
): Promise<T> {
  // A doubt about whole rows would be lost in the copy, and such a table gives no question anyway.
  const tables = names
    .map((name) => catalog.table(name))
    .filter(({ doubts }) => doubts?.every(({ columns }) => columns) ?? true);
  const remote = tables.find(({ data }) => data?.kind !== "parquet");
  if (remote)
    throw new CatatqaError(
      "usage",
      `Table "${remote.name}" lives in Trino, so it cannot be perturbed. Name the others with --table.`,
    );
  const folder = await mkdtemp(join(tmpdir(), "catatqa-variant-"));
  const variant = await Catalog.open(join(folder, "catalog"));
  try {
    const marked = tables.map((table) => {
      const source = `Synthetic: ${table.annotation.source ?? table.data?.file}, with its measurements perturbed`;
      return { ...table, annotation: { ...table.annotation, source } };
    });
    await makeFolder(join(folder, "tables"));
    for (const { path, content } of tableFiles(catalog, marked, join(folder, "tables"), (table) =>
      perturbing(table, seed),
    ))
      await writeAtomically(path, content);
    const { failures } = await addPaths(variant, [join(folder, "tables")]);
    if (failures.length > 0)
      throw new CatatqaError("no_data", `A perturbed table could not be read back: ${JSON.stringify(failures[0])}`);
    return await work(variant);
  } finally {
    await variant.close();
    await rm(folder, { recursive: true, force: true });
  }
}

/** Zeros, signs and limits stay, whole numbers stay whole, and a share stays within its bounds. */
function perturbing(table: Table, seed: number): (row: Cell[]) => Cell[] {
  const random = seededRandom(seed, "variant", table.name);
  const measured = table.columns.map((column) => (purposeOf(table, column.name) === "measured" ? column : undefined));
  return (row) =>
    row.map((cell, at) => {
      const column = measured[at];
      if (!column || typeof cell !== "number" || column.annotation.missing?.includes(String(cell))) return cell;
      const { isInteger, max } = column.profile ?? {};
      const step = CHANGE.least + (CHANGE.most - CHANGE.least) * random.fraction();
      const isPercentage = /%|pct|percent/i.test(column.annotation.unit ?? column.name);
      const ceiling = isPercentage ? Math.max(100, Number(max)) : Number(max) <= 1 ? 1 : Number.POSITIVE_INFINITY;
      const moved = cell * (random.int(2) === 0 && cell * (1 + step) <= ceiling ? 1 + step : 1 - step);
      return isInteger
        ? Math.round(moved)
        : Number(moved.toPrecision(Math.min(12, Math.max(3, significantDigits(cell)))));
    });
}
