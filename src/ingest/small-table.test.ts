import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { catalogOf, folderOf } from "../../test/support.ts";
import { writeValueIndex } from "../catalog/value-index-writer.ts";
import { fileLiteral, sql } from "../db/sql.ts";
import { seededRandom } from "../support/random.ts";
import { profiled } from "./profile.ts";

const CELLS = [
  ["Pt", "Co", "CO", "α-Fe 催化剂", "𝛼😀", "", "x".repeat(90), `${"x".repeat(90)}y`, "Größe"],
  ["1.5", "-2e-3", "7", "", "<0.1", "0", "1e21", "1.5000000000001", "3", "4"],
  ["3", "40", "12 ± 1"],
  ["2024-01-31", "2023-02-28 01:02:03", ""],
];

test("counting a small table in memory gives what DuckDB gives", async () => {
  const { int, pick } = seededRandom("small tables");
  const text = () =>
    Array.from({ length: 3 + int(40) }, (_, row) => [`r${row}`, ...CELLS.map((cells) => pick(cells))]).join("\n");
  const catalog = await catalogOf(
    Object.fromEntries([1, 2, 3, 4, 5, 6].map((at) => [`t${at}.csv`, `id,a,b,c,d\n${text()}\n`])),
  );
  for (const table of catalog.tables) {
    const [relation, index] = [
      sql`read_parquet(${fileLiteral(catalog.dataPath(table.data.hash))})`,
      join(folderOf(), "i"),
    ];
    expect(await profiled(catalog.database, relation, table.columns, table.rows)).toEqual(table.columns);
    await writeValueIndex(catalog.database, table, relation, index);
    expect(readFileSync(catalog.indexPath(table.data.hash), "utf8")).toBe(readFileSync(index, "utf8"));
  }
});
