// A plan with its evidence, against hand-written DuckDB SQL on plain Parquet and against pandas reading the CSV file.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import { Catalog } from "../../dist/catalog/catalog.js";
import { literal } from "../../dist/db/sql.js";
import { runPlan } from "../../dist/engine/run-plan.js";
import { addPaths } from "../../dist/ingest/add.js";
import { ENCODING, ROW_GROUP } from "../../dist/ingest/store.js";
import { sameAnswer } from "../../dist/plan/answer.js";
import { CASES, syntheticRuns } from "../plan-cases.mjs";
import { median, timeInTurns } from "../timing.mjs";

const PANDAS = join(import.meta.dirname, "../peers/plans_in_pandas.py");
const OUR_PARQUET_OPTIONS = `${ENCODING}, ROW_GROUP_SIZE ${ROW_GROUP.mostRows}`;

function pandasMilliseconds(csv, { conditions }) {
  const tests = conditions.map(
    ({ column, op, value }) => `${column} ${op === "=" ? "==" : op} ${JSON.stringify(value)}`,
  );
  for (const python of ["python3", "/usr/bin/python3"]) {
    const { status, stdout } = spawnSync(python, [PANDAS, csv, tests.join(" and ")], { encoding: "utf8" });
    if (status === 0) return Number(stdout);
  }
}

export async function run({ scratch, scale }) {
  const size = Math.max(1000, Math.ceil(1_000_000 * scale));
  const [csv, plain, tuned] = ["runs.csv", "runs.parquet", "tuned.parquet"].map((name) => join(scratch, name));
  const instance = await DuckDBInstance.create();
  const duckdb = await instance.connect();
  await duckdb.run("SET GLOBAL parquet_metadata_cache = true");
  for (const path of [csv, plain]) await duckdb.run(`COPY (${syntheticRuns(size)}) TO ${literal(path).text}`);
  await duckdb.run(`COPY (${syntheticRuns(size)}) TO ${literal(tuned).text} (${OUR_PARQUET_OPTIONS})`);
  const catalog = await Catalog.open(join(scratch, "catalog"));
  await addPaths(catalog, [csv]);

  const work = `with its evidence, on ${size.toLocaleString("en-US")} rows`;
  const rows = [];
  const pandas = [];
  for (const [name, plan, query] of CASES) {
    const planned = async () => (await runPlan(catalog, { table: "runs", ...plan })).answer;
    const byHand = (parquet) => async () =>
      (await duckdb.runAndReadAll(query.replace("runs", literal(parquet).text))).getRows();
    if (!sameAnswer(await planned(), await byHand(plain)())) throw new Error(`The answers to the ${name} differ`);
    const [ours, peer, onTuned] = await timeInTurns(31, planned, byHand(plain), byHand(tuned));
    rows.push({ work: `A ${name} ${work}`, ours, peer, peerName: "DuckDB SQL", unit: "ms", target: "within 2 times" });
    rows.push({ work: "· the same", ours, peer: onTuned, peerName: "on Parquet written as ours is", unit: "ms" });
    pandas.push(pandasMilliseconds(csv, plan));
  }
  await catalog.close();
  duckdb.closeSync();
  instance.closeSync();
  const ours = median(rows.map((row) => row.ours));
  const peer = pandas.includes(undefined) ? undefined : median(pandas);
  return [{ work: `A plan ${work}`, ours, peer, peerName: "pandas", unit: "ms", target: "50 times faster" }, ...rows];
}
