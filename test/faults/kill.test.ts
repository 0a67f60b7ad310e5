import { existsSync, readdirSync, readFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { editAnnotations } from "../../src/annotate/edit.ts";
import { generate } from "../../src/benchmark/generate/generate.ts";
import { generateFiles } from "../../src/benchmark/generate/generate-files.ts";
import { recordLines } from "../../src/benchmark/record-file.ts";
import { doctor } from "../../src/doctor/doctor.ts";
import { findValues } from "../../src/engine/find-values.ts";
import { evaluate } from "../../src/evaluate/evaluate.ts";
import { addPaths } from "../../src/ingest/add.ts";
import { seededRandom } from "../../src/support/random.ts";
import { catalogOf, folderOf } from "../support.ts";
import { copyOf, killedAt, opened, runsCsv, sumOfYields } from "./support.ts";

// FAULT_POINTS=1000 tries every point.
const POINTS = Number(process.env.FAULT_POINTS ?? 6);
const TIMEOUT = Math.max(600_000, POINTS * 2000);

let base: string;
beforeAll(async () => {
  base = (await catalogOf({ "runs.csv": runsCsv(1), "other.csv": runsCsv(5, 10) })).folder;
});

interface Trial<State> {
  args: string[];
  /** Checks what the command left, and gives its state. */
  inspect(): Promise<State>;
}

/** Runs a command whole, then kills it at seeded points spread over its changes to the disk. */
async function killAtManyPoints<State>(name: string, prepare: () => Trial<State> | Promise<Trial<State>>) {
  const first = await prepare();
  const { status, steps, stderr } = await killedAt(0, first.args);
  expect(status, stderr).toBe(0);
  const [whole, random, count] = [await first.inspect(), seededRandom("kill", name), Math.min(POINTS, steps)];
  const killed: State[] = [];
  for (let part = 0; part < count; part++) {
    const { args, inspect } = await prepare();
    const step = 1 + Math.floor(((part + random.fraction()) * steps) / count);
    expect((await killedAt(step, args)).status, `step ${step} of ${steps}`).not.toBe(0);
    killed.push(await inspect());
  }
  return { whole, killed };
}

/** The catalog is undamaged as it stands, and doctor leaves nothing of the killed process. */
async function expectSound(folder: string) {
  expect(await doctor(folder, { check: true })).toMatchObject({ healthy: true });
  await doctor(folder);
  expect((await doctor(folder, { check: true })).problems).toEqual([]);
  expect(await opened(folder, (catalog) => sumOfYields(catalog, "other"))).toBe(50);
}

test("a killed add leaves the old table or the new, and can be run again", { timeout: TIMEOUT }, async () => {
  const source = folderOf({ "runs.csv": runsCsv(2, 400) });
  const { whole, killed } = await killAtManyPoints("add", () => {
    const folder = copyOf(base);
    const inspect = async () => {
      const state = await opened(folder, async (catalog) => {
        const [hits] = await findValues(catalog, ["run-399"]);
        return `${await sumOfYields(catalog)} in ${catalog.table("runs").rows} rows, ${hits?.length} of run-399`;
      });
      await expectSound(folder);
      await opened(folder, (catalog) => addPaths(catalog, [source], { replace: true }));
      expect(await opened(folder, sumOfYields)).toBe(800);
      return state;
    };
    return { args: ["add", source, "--replace", "--catalog", folder], inspect };
  });
  expect(whole).toBe("800 in 400 rows, 1 of run-399");
  expect(new Set([...killed, whole])).toEqual(new Set(["300 in 300 rows, 0 of run-399", whole]));
});

test("a killed annotate makes all of its edit or none, and leaves no lock", { timeout: TIMEOUT }, async () => {
  const edit = ["--field", "invented", "--column", "Yield", "--meaning", "invented"];
  const { whole, killed } = await killAtManyPoints("annotate", () => {
    const folder = copyOf(base);
    const inspect = async () => {
      const { annotation, columns } = await opened(folder, (catalog) => catalog.table("runs"));
      await opened(folder, (catalog) => editAnnotations(catalog, "other", { field: "later" }));
      await expectSound(folder);
      return [annotation.field, columns[3]?.annotation.meaning].filter((text) => text === "invented").length;
    };
    return { args: ["annotate", "runs", ...edit, "--catalog", folder], inspect };
  });
  expect([whole, new Set([...killed, whole])]).toEqual([2, new Set([0, 2])]);
});

test("a killed generate never leaves new files beside old ones", { timeout: TIMEOUT }, async () => {
  const names = [
    "set.jsonl",
    ...["data/test.jsonl", "records/test.jsonl", "README.md"].map((name) => `set-dataset/${name}`),
  ];
  const contentOf = (folder: string) =>
    names.map((name) => (existsSync(join(folder, name)) ? readFileSync(join(folder, name), "utf8") : undefined));
  const write = (folder: string) =>
    opened(base, (catalog) => generateFiles(catalog, join(folder, "set.jsonl"), { perType: 2, seed: 7 }));
  const earlier = folderOf();
  await write(earlier);
  const { whole, killed } = await killAtManyPoints("generate", async () => {
    const folder = folderOf();
    await write(folder);
    const inspect = async () => {
      const found = contentOf(folder);
      await write(folder);
      expect(readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".tmp"))).toEqual([]);
      return found;
    };
    return { args: ["generate", "--out", join(folder, "set.jsonl"), "--per-type", "2", "--catalog", base], inspect };
  });
  const old = contentOf(earlier);
  expect(whole.filter((text, at) => text && text !== old[at])).toHaveLength(names.length);
  for (const found of killed) {
    const set = found[0] === old[0] ? old : whole;
    const hasCard = found.at(-1) !== undefined;
    expect(found).toEqual(set.map((text, at) => (hasCard || at === 0 || found[at] ? text : undefined)));
  }
});

test("a killed eval keeps every finished question, and resumes to the same scores", { timeout: TIMEOUT }, async () => {
  const file = join(folderOf(), "set.jsonl");
  const { records } = await opened(base, (catalog) => generate(catalog, { perType: 4 }));
  await writeFile(file, recordLines(records));
  const { whole, killed } = await killAtManyPoints("eval", () => {
    const out = join(folderOf(), "run");
    const log = () => (existsSync(join(out, "log.jsonl")) ? readFileSync(join(out, "log.jsonl"), "utf8") : "");
    const inspect = async () => {
      const finished = log().replace(/[^\n]*$/, "");
      const { complete, scored, overall } = await opened(base, (catalog) => evaluate(catalog, [file], { out }));
      expect(log().startsWith(finished)).toBe(true);
      return { complete, scored, overall };
    };
    return { args: ["eval", file, "--out", out, "--catalog", base], inspect };
  });
  expect(whole).toMatchObject({ complete: true, scored: records.length });
  expect(killed).toEqual(killed.map(() => whole));
});
