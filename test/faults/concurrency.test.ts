import { join } from "node:path";
import { expect, test } from "vitest";
import { doctor } from "../../src/doctor/doctor.ts";
import { findValues } from "../../src/engine/find-values.ts";
import { catalogOf, catatqa, folderOf } from "../support.ts";
import { opened, runsCsv, sumOfYields } from "./support.ts";

test("writers in several processes lose none of each other's tables", async () => {
  const catalog = join(folderOf(), "catalog");
  const names = ["a", "b"].map((writer) => [1, 2, 3, 4, 5].map((number) => `${writer}${number}`));
  const folders = names.map((some) =>
    folderOf(Object.fromEntries(some.map((name, at) => [`${name}.csv`, runsCsv(at + 1, 10)]))),
  );
  const runs = await Promise.all(folders.map((folder) => catatqa(["add", folder, "--catalog", catalog])));
  expect(runs.map(({ status }) => status)).toEqual([0, 0]);
  const sums = await opened(catalog, (open) => Promise.all(names.flat().map((name) => sumOfYields(open, name))));
  expect(sums).toEqual([10, 20, 30, 40, 50, 10, 20, 30, 40, 50]);
  expect((await doctor(catalog, { check: true })).problems).toEqual([]);
});

test("of two writers that give one name to different content, one is refused", async () => {
  const catalog = join(folderOf(), "catalog");
  const runs = await Promise.all(
    [1, 2].map((version) => catatqa(["add", folderOf({ "runs.csv": runsCsv(version) }), "--catalog", catalog])),
  );
  const statuses = runs.map(({ status }) => status);
  expect(statuses.toSorted()).toEqual([0, 1]);
  expect(await opened(catalog, sumOfYields)).toBe(300 * (statuses.indexOf(0) + 1));
});

test("a reader sees each version whole, and in order, while another process replaces the table", async () => {
  const catalog = await catalogOf({ "runs.csv": runsCsv(1) });
  const seen = [await sumOfYields(catalog)];
  for (const version of [2, 3, 4]) {
    let status: number | undefined;
    catatqa(["add", folderOf({ "runs.csv": runsCsv(version) }), "--replace", "--catalog", catalog.folder]).then(
      (run) => {
        status = run.status;
      },
    );
    for (let isLast = false; !isLast; ) {
      isLast = status !== undefined;
      const sum = await sumOfYields(catalog);
      if (sum !== seen.at(-1)) seen.push(sum);
      expect((await catalog.read(() => findValues(catalog, ["run-7"])))[0]).toHaveLength(1);
    }
    expect(status).toBe(0);
  }
  expect(seen).toEqual([300, 600, 900, 1200]);
});
