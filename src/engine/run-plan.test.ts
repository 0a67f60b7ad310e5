import { readFileSync, rmSync, writeFileSync } from "node:fs";
import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { expectAsEvaluated, expectRandomPlansToAgree, testConformance } from "../../test/engine/conformance.ts";
import { randomPlans, randomTables } from "../../test/engine/random.ts";
import { localCatalog, TABLES } from "../../test/engine/tables.ts";
import { catalogOf } from "../../test/support.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { queryAll } from "../db/database.ts";
import { runPlan } from "./run-plan.ts";

describe("on DuckDB", () => {
  let catalog: Catalog;
  beforeAll(async () => {
    catalog = await localCatalog(TABLES);
  });
  testConformance(() => catalog);

  test("values are bound, and the evidence's SQL gives the answer again", async () => {
    const conditions = [{ column: "metal", op: "=", value: "Co" }];
    const { evidence } = await runPlan(catalog, {
      table: "runs",
      tool: "data_filtering",
      select: ["temp"],
      conditions,
    });
    expect(evidence.sql).not.toContain("'Co'");
    expect(evidence).toMatchObject({ parameters: ["Co"], source: "runs.csv", rows: [{ row: 2 }, { row: 4 }] });
    expect(await queryAll(catalog.database, { text: evidence.sql, parameters: evidence.parameters })).toEqual([
      [300],
      [400],
    ]);
  });

  test("a limit that is no number of rows is a wrong call", async () => {
    const plan = { table: "runs", tool: "making_judge", conditions: [] };
    await expect(runPlan(catalog, plan, { limit: Number.NaN })).rejects.toMatchObject({ code: "usage" });
  });
});

test("random plans, nested to depth 4, agree with the plain evaluator", async () => {
  const tables = randomTables(6, 1);
  await expectRandomPlansToAgree(await localCatalog(tables), tables, Number(process.env.CATATQA_TEST_RUNS ?? 2000));
}, 600_000);

test("random flat plans on random tables agree with a plain evaluator", async () => {
  const tables = randomTables(6, 1);
  const catalog = await localCatalog(tables);
  await fc.assert(
    fc.asyncProperty(randomPlans(tables), async (plan) => void (await expectAsEvaluated(catalog, tables, plan))),
    { numRuns: Number(process.env.CATATQA_TEST_RUNS ?? 300) },
  );
});

test.each([
  ["cut short", (path) => writeFileSync(path, readFileSync(path).subarray(0, 100))],
  ["overwritten", (path) => writeFileSync(path, readFileSync(path).fill(255, 4, 200))],
  ["deleted", (path) => rmSync(path)],
])("a file that is %s is named, with the remedy, even where no checksum caught it", async (_, damage) => {
  const catalog = await catalogOf({ "sound.csv": "a,b\n1,2\n", "broken.csv": "a,b\n1,3\n" });
  const path = catalog.dataPath(catalog.table("broken").data.hash);
  damage(path);
  const plan = {
    table: "sound",
    tool: "data_filtering",
    select: ["broken.b"],
    conditions: [],
    join: { table: "broken", column: "a", equals: "a" },
  };
  const named = { code: "damaged", message: expect.stringMatching(/table "broken".*\.parquet.*catatqa doctor/) };
  await expect(runPlan(catalog, plan)).rejects.toMatchObject(named);
  // Checksums of large files are not read before each query.
  catalog.dataPath = (hash) => catalog.placeOf("data", hash);
  await expect(runPlan(catalog, plan)).rejects.toMatchObject(named);
});

test("in a long table the evidence is the first matching rows, whether they come early or late", async () => {
  const lines = Array.from({ length: 101_000 }, (_, at) => (at < 50_000 ? "early" : "late"));
  const catalog = await catalogOf({ "long.csv": `half,n\n${lines.join(",1\n")},1\n` });
  for (const [value, first] of [
    ["early", 2],
    ["late", 50_002],
  ]) {
    const conditions = [{ column: "half", op: "=", value }];
    const { evidence } = await runPlan(
      catalog,
      { table: "long", tool: "making_judge", conditions },
      { evidenceRows: 2 },
    );
    expect(evidence.rows.map(({ row }) => row)).toEqual([first, first + 1]);
  }
});
