import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { doctor } from "../../src/doctor/doctor.ts";
import { findValues } from "../../src/engine/find-values.ts";
import { addPaths } from "../../src/ingest/add.ts";
import { seededRandom } from "../../src/support/random.ts";
import { catalogOf, catatqa, folderOf } from "../support.ts";
import { copyOf, opened, runsCsv, sumOfYields } from "./support.ts";

let sound: string;
beforeAll(async () => {
  sound = (await catalogOf({ "runs.csv": runsCsv(1) })).folder;
});

const fileIn = (folder: string, part: string) => join(folder, part, readdirSync(join(folder, part))[0] ?? "");
const findRun = (folder: string) =>
  opened(folder, async (catalog) => (await findValues(catalog, ["run-299"]))[0]?.length);

function flipBit(path: string, seed: number) {
  const [bytes, random] = [readFileSync(path), seededRandom("damage", seed)];
  const at = random.int(bytes.length);
  bytes.writeUInt8(bytes.readUInt8(at) ^ (1 << random.int(8)), at);
  writeFileSync(path, bytes);
}

const DAMAGE: ((path: string) => void)[] = [
  (path) => writeFileSync(path, ""),
  (path) => writeFileSync(path, readFileSync(path).subarray(0, -20)),
  ...Array.from({ length: 10 }, (_, seed) => (path: string) => flipBit(path, seed)),
];

test("damaged or missing data is named and gives no answer, and adding the file again mends it", async () => {
  const source = join(folderOf({ "runs.csv": runsCsv(1) }), "runs.csv");
  for (const [at, damage] of [rmSync, ...DAMAGE].entries()) {
    const folder = copyOf(sound);
    damage(fileIn(folder, "data"));
    await expect(opened(folder, sumOfYields)).rejects.toThrow(/data of table "runs" is (damaged|missing).*\.parquet/);
    expect(await doctor(folder)).toMatchObject({ healthy: false, problems: [{ table: "runs", repaired: false }] });
    if (at > 2) continue;
    expect((await opened(folder, (catalog) => addPaths(catalog, [source]))).failures).toEqual([]);
    expect(await opened(folder, sumOfYields)).toBe(300);
  }
});

test("damage is noticed by a process that has already read the table", async () => {
  await opened(copyOf(sound), async (catalog) => {
    expect(await sumOfYields(catalog)).toBe(300);
    flipBit(fileIn(catalog.folder, "data"), 0);
    await expect(sumOfYields(catalog)).rejects.toThrow("is damaged");
  });
});

test("a damaged index is named, and doctor rebuilds it", async () => {
  for (const damage of DAMAGE.slice(0, 5)) {
    const folder = copyOf(sound);
    damage(fileIn(folder, "index"));
    await expect(findRun(folder)).rejects.toThrow(/index of table "runs" is damaged.*doctor/);
    expect(await doctor(folder, { check: true })).toMatchObject({ healthy: false, problems: [{ repaired: false }] });
    expect(await doctor(folder)).toMatchObject({ healthy: true, problems: [{ problem: "damaged", repaired: true }] });
    expect(await findRun(folder)).toBe(1);
  }
});

test("a damaged or lost manifest is named, is never written over, and is restored from its copy", async () => {
  const tables = await opened(sound, (catalog) => catalog.tables);
  const swapColumns = (path: string) => writeFileSync(path, readFileSync(path, "utf8").replace('"Yield"', '"Yeild"'));
  let named = 0;
  for (const damage of [rmSync, swapColumns, ...DAMAGE]) {
    const folder = copyOf(sound);
    damage(join(folder, "catalog.json"));
    // A flipped bit in the spacing may change nothing.
    const found = await opened(folder, (catalog) => catalog.tables).catch((error) => error.message);
    expect(found).toEqual(
      typeof found === "string" ? expect.stringMatching(/catalog\.json is damaged.*doctor/) : tables,
    );
    if (typeof found === "string") named++;
    expect((await doctor(folder)).healthy).toBe(true);
    expect(await opened(folder, async (catalog) => [catalog.tables, await sumOfYields(catalog)])).toEqual([
      tables,
      300,
    ]);
  }
  expect(named).toBeGreaterThanOrEqual(10);
});

test("doctor keeps the data when the manifest and its copy are both damaged", async () => {
  const folder = copyOf(sound);
  for (const name of ["catalog.json", "catalog.copy.json"]) writeFileSync(join(folder, name), "{");
  const { status, stdout } = await catatqa(["doctor", "--catalog", folder], {
    env: { CATATQA_PYTHON: "no-such-python" },
  });
  expect([status, stdout]).toEqual([
    1,
    expect.stringMatching(/catalog.json: damaged.*backup[\s\S]*no-such-python is not a Python/),
  ]);
  expect(readdirSync(join(folder, "data"))).toHaveLength(1);
});

test("data that has lost both manifests is named, and neither doctor nor add clears it", async () => {
  const folder = copyOf(sound);
  for (const name of ["catalog.json", "catalog.copy.json"]) rmSync(join(folder, name));
  expect(await doctor(folder)).toMatchObject({ healthy: false, problems: [{ file: "catalog.json", repaired: false }] });
  const added = await catatqa(["add", folderOf({ "other.csv": runsCsv(2) }), "--catalog", folder]);
  expect(added).toMatchObject({ status: 1, stderr: expect.stringContaining("catalog.json is damaged") });
  expect(readdirSync(join(folder, "data"))).toEqual(readdirSync(join(sound, "data")));
});

test("restoring from an older copy keeps the newer data, and says so", async () => {
  const folder = copyOf(sound);
  await opened(folder, (catalog) => addPaths(catalog, [folderOf({ "later.csv": runsCsv(2) })]));
  const stored = readdirSync(join(folder, "data"));
  writeFileSync(join(folder, "catalog.copy.json"), readFileSync(join(sound, "catalog.copy.json")));
  writeFileSync(join(folder, "catalog.json"), "{");
  expect((await doctor(folder)).problems[0]?.remedy).toContain("1 data file that it does not list went to unlisted/");
  expect(["data", "unlisted"].flatMap((part) => readdirSync(join(folder, part))).sort()).toEqual(stored.sort());
});

test("doctor clears leftovers, leaves a user's files, and creates no catalog", async () => {
  const folder = copyOf(sound);
  const [unused, own] = [join(folder, "data", `${"a".repeat(32)}.parquet`), join(folder, "staging", "notes.txt")];
  mkdirSync(join(folder, "staging"), { recursive: true });
  for (const path of [unused, own]) writeFileSync(path, "x");
  expect([(await doctor(folder, { check: true })).problems.length, existsSync(unused)]).toEqual([1, true]);
  expect((await doctor(folder)).problems).toMatchObject([{ repaired: true }]);
  expect([existsSync(unused), existsSync(own), (await doctor(folder)).problems]).toEqual([false, true, []]);
  expect([(await doctor(join(folder, "none"))).tables, existsSync(join(folder, "none"))]).toEqual([0, false]);
});
