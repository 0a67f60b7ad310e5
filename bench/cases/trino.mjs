// Remote tables: our memory at two sizes, and plans against hand-written Trino SQL. It needs scripts/trino/cluster.mjs.
import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { Catalog } from "../../dist/catalog/catalog.js";
import { runPlan } from "../../dist/engine/run-plan.js";
import { addPaths } from "../../dist/ingest/add.js";
import { sameAnswer } from "../../dist/plan/answer.js";
import { clusterFile, execute, loadTable } from "../../scripts/trino/load.mjs";
import { ownPeakMegabytes } from "../memory.mjs";
import { CASES, syntheticRuns } from "../plan-cases.mjs";
import { timeInTurns } from "../timing.mjs";

/** Adds a table and runs every plan on it, and prints the peak memory. It is run in a process of its own. */
export async function printPeakMegabytes(folder, address) {
  const catalog = await Catalog.open(folder);
  const { failures } = await addPaths(catalog, [address], { name: "runs" });
  if (failures.length > 0) throw new Error(failures[0].message);
  for (const [, plan] of CASES) await runPlan(catalog, { table: "runs", ...plan });
  console.log(ownPeakMegabytes());
}

async function peakMegabytes(folder, address) {
  const code = `import(${JSON.stringify(import.meta.url)}).then((it) => it.printPeakMegabytes(...process.argv.slice(1)))`;
  return Number((await promisify(execFile)(process.execPath, ["-e", code, folder, address])).stdout);
}

export async function run({ scratch, scale }) {
  if (!existsSync(clusterFile)) {
    console.error('Trino is left out. To measure it, first run "node scripts/trino/cluster.mjs start".');
    return [];
  }
  const schema = `bench_${Date.now()}`;
  const sizes = [1_000_000, Math.max(1_000_000, Math.ceil(50_000_000 * scale))];
  const memory = [];
  for (const [at, name] of ["small", "large"].entries()) {
    memory.push(await peakMegabytes(join(scratch, name), await loadTable(schema, name, syntheticRuns(sizes[at]))));
  }
  const [few, many] = sizes.map((size) => `${size.toLocaleString("en-US")} remote rows`);
  const rows = [
    {
      work: `Memory to add and query ${many}`,
      ours: memory[1],
      peer: memory[0],
      peerName: few,
      unit: "MB",
      target: "flat",
    },
  ];
  const catalog = await Catalog.open(join(scratch, "large"));
  for (const [name, plan, query] of CASES) {
    const planned = async () => (await runPlan(catalog, { table: "runs", ...plan })).answer;
    const byHand = () => execute(query.replace("runs", `hive.${schema}.large`));
    if (!sameAnswer(await planned(), await byHand())) throw new Error(`The answers to the ${name} differ`);
    const [ours, peer] = await timeInTurns(5, planned, byHand);
    const work = `A ${name} with its evidence, on ${many}`;
    rows.push({ work, ours, peer, peerName: "Trino SQL", unit: "ms", target: "within 1.5 times" });
  }
  return rows;
}
