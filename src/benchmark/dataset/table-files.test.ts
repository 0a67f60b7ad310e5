import { join } from "node:path";
import { expect, test } from "vitest";
import { catalogOf, folderOf } from "../../../test/support.ts";
import { askPlan } from "../../ask/ask.ts";
import { Catalog } from "../../catalog/catalog.ts";
import { addPaths } from "../../ingest/add.ts";
import { writeAtomically } from "../../support/files.ts";
import { tableFiles } from "./table-files.ts";

test("tables come back under their names, though no file can have them", async () => {
  const catalog = await catalogOf({ "CO2_H2.csv": "Run,Yield\na,0\n" });
  const names = ["CO2/H2", "CO2:H2", ".hidden"];
  for (const [at, name] of names.entries())
    await addPaths(catalog, [join(folderOf({ [`t${at}.csv`]: `Run,Yield\na,${at + 1}\n` }), `t${at}.csv`)], { name });
  const folder = folderOf();
  for (const { path, content } of tableFiles(catalog, catalog.tables, folder)) await writeAtomically(path, content);
  const copy = await Catalog.open(join(folderOf(), "catalog"));
  await addPaths(copy, [folder]);
  expect(copy.tables).toHaveLength(4);
  for (const [at, table] of ["CO2_H2", ...names].entries())
    expect((await askPlan(copy, { table, value: "max(Yield)" })).answer).toBe(at);
});
