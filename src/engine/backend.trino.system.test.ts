import { beforeAll, describe, expect, test } from "vitest";
import { execute } from "../../scripts/trino/load.mjs";
import { is } from "../../test/engine/cases.ts";
import { catalogAt, cluster, remoteCatalog, schemaOf, select } from "../../test/engine/cluster.ts";
import { expectRandomPlansToAgree, testConformance } from "../../test/engine/conformance.ts";
import { randomTables } from "../../test/engine/random.ts";
import { localCatalog, TABLES } from "../../test/engine/tables.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { indexesNumbers } from "../catalog/value-index-writer.ts";
import { findValues, rebuildIndex } from "./find-values.ts";
import { runMany } from "./run-many.ts";
import { runPlan } from "./run-plan.ts";

describe.skipIf(!cluster)("on Trino", () => {
  let catalog: Catalog;
  beforeAll(async () => {
    catalog = await remoteCatalog(TABLES);
  });
  testConformance(() => catalog);

  test("random plans, nested to depth 4, agree with the plain evaluator", async () => {
    const tables = randomTables(2, 2);
    await expectRandomPlansToAgree(await remoteCatalog(tables), tables, Number(process.env.CATATQA_TEST_RUNS ?? 40));
  }, 1_800_000);

  test("plans that share a scan, as in generate, give the same answers", async () => {
    const conditions = [is("metal", "=", "Co")];
    const plans = [
      { table: "runs", tool: "search_value", select: ["id", "co"], conditions },
      { table: "runs", tool: "making_judge", conditions },
      ...["avg", "median", "max"].map((aggregate) => ({
        table: "runs",
        tool: "calculate_data",
        aggregate,
        column: "yield",
        conditions,
      })),
    ];
    const options = { mostRows: 10 };
    expect(await runMany(catalog, plans, options)).toEqual(await runMany(await localCatalog(TABLES), plans, options));
  });
});

describe.skipIf(!cluster)("a table too large for its index", () => {
  const ROWS = 1_200_000;
  let catalog: Catalog;
  let schema: string;
  beforeAll(async () => {
    const made = await schemaOf();
    schema = made.schema;
    await execute(`CREATE TABLE ${schema}.large WITH (partitioned_by = ARRAY['part']) AS
      SELECT 'Mp-' || CAST(n AS VARCHAR) AS id, n * n / 4e0 AS energy, n % 3 AS phase,
        date_add('day', n, DATE '2000-01-01') AS made, n % 8 AS part
      FROM TABLE(sequence(1, ${ROWS})) AS s (n)`);
    catalog = await catalogAt(made.address);
  });
  const calculated = async (aggregate, column) =>
    (await runPlan(catalog, { table: "large", tool: "calculate_data", aggregate, column, conditions: [] })).answer;

  test("both nodes run a plan's tasks", async () => {
    expect(await calculated("sum", "phase")).toBe(ROWS);
    const nodes =
      await select(`SELECT DISTINCT node_id FROM system.runtime.tasks JOIN system.runtime.queries USING (query_id)
      WHERE source = 'catatqa' AND query LIKE 'SELECT %sum(%${schema.slice(5)}%' AND physical_input_bytes > 0 ORDER BY 1`);
    expect(nodes).toEqual([["coordinator"], ["worker"]]);
  });

  test("a median is exact, among distinct values and among repeated ones", async () => {
    expect(await calculated("median", "energy")).toBe((600_000 ** 2 + 600_001 ** 2) / 8);
    expect(await calculated("median", "phase")).toBe(1);
    const plan = { table: "large", tool: "calculate_data", aggregate: "median", column: "part", conditions: [] };
    expect(await runMany(catalog, [plan], { mostRows: 1 })).toEqual([{ answer: 3.5, matched: ROWS }]);
  });

  test("evidence is of rows that match, however far their number is from the estimate", async () => {
    // Energies are squares, so a range near zero holds many more rows than an even spread would.
    for (const most of [10, 3000, 900_000]) {
      const conditions = [is("energy", "<=", most ** 2 / 4)];
      const plan = { table: "large", tool: "calculate_data", aggregate: "sum", column: "energy", conditions };
      const { answer, evidence } = await runPlan(catalog, plan);
      expect(answer / ((most * (most + 1) * (2 * most + 1)) / 24)).toBeCloseTo(1, 10);
      expect([evidence.matched, evidence.rows.length]).toEqual([most, Math.min(most, 20)]);
      expect(evidence.rows.filter(({ cells }) => !(Number(cells.energy) <= most ** 2 / 4))).toEqual([]);
    }
  });

  test("a ranking by numbers or by dates keeps its best rows among many", async () => {
    for (const column of ["energy", "made"]) {
      const rank = { column, order: "highest", top: 3 };
      const plan = { table: "large", tool: "data_filtering", select: ["id"], conditions: [], rank };
      expect((await runPlan(catalog, plan)).answer).toEqual([0, 1, 2].map((back) => ({ id: `Mp-${ROWS - back}` })));
    }
  });

  test("values outside the index are found in the cluster", async () => {
    const table = catalog.table("large");
    expect(table.columns.map(({ remote }) => remote.isIndexed)).toEqual([false, false, true, false, true]);
    expect(indexesNumbers(table)).toBe(false);
    await rebuildIndex(catalog, table);
    expect(catalog.sealOf("index", table.data.hash)).toBeDefined();
    expect(await findValues(catalog, [`mp-${ROWS} has which energy?`, "mp-0", 1001 ** 2 / 4, 7])).toEqual([
      [{ table: "large", column: "id", value: `Mp-${ROWS}`, rows: 1 }],
      [],
      [{ table: "large", column: "energy", value: 1001 ** 2 / 4, rows: 1 }],
      [{ table: "large", column: "part", value: 7, rows: ROWS / 8 }],
    ]);
  });
});
