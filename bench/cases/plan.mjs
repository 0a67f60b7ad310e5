// A plan with its evidence, against hand-written DuckDB SQL on plain Parquet and against pandas reading the CSV file.
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import { Catalog } from "../../dist/catalog/catalog.js";
import { literal } from "../../dist/db/sql.js";
import { runPlan } from "../../dist/engine/run-plan.js";
import { addPaths } from "../../dist/ingest/add.js";
import { ENCODING, ROW_GROUP } from "../../dist/ingest/store.js";
import { sameAnswer } from "../../dist/plan/answer.js";
import { timeCommand } from "../command.mjs";
import { ownPeakMegabytes } from "../memory.mjs";
import { CASES, METALS, NESTED_CASES, syntheticRuns } from "../plan-cases.mjs";
import { median, medianOf, timeInTurns } from "../timing.mjs";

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
  const [metalsCsv, metals] = ["metals.csv", "metals.parquet"].map((name) => join(scratch, name));
  writeFileSync(metalsCsv, METALS);
  await duckdb.run(`COPY (FROM ${literal(metalsCsv).text}) TO ${literal(metals).text}`);
  await addPaths(catalog, [csv, metalsCsv]);

  const work = `with its evidence, on ${size.toLocaleString("en-US")} rows`;
  const rows = [];
  const [pandas, ratios] = [[], []];
  for (const [name, plan, query] of [...CASES, ...NESTED_CASES]) {
    const planned = async () => (await runPlan(catalog, { table: "runs", ...plan })).answer;
    const byHand = (parquet) => async () => {
      const text = query.replace("metals", literal(metals).text).replace(/(?<=FROM )runs/g, literal(parquet).text);
      return (await duckdb.runAndReadAll(text)).getRows();
    };
    if (!sameAnswer(await planned(), await byHand(plain)())) throw new Error(`The answers to the ${name} differ`);
    const [ours, peer, onTuned] = await timeInTurns(31, planned, byHand(plain), byHand(tuned));
    rows.push({ work: `A ${name} ${work}`, ours, peer, peerName: "DuckDB SQL", unit: "ms", target: "within 2 times" });
    rows.push({ work: "· the same", ours, peer: onTuned, peerName: "on Parquet written as ours is", unit: "ms" });
    ratios.push(ours / peer);
    if (plan.tool) pandas.push({ ours, peer: pandasMilliseconds(csv, plan) });
  }
  await catalog.close();
  duckdb.closeSync();
  instance.closeSync();
  const peer = pandas.some((one) => one.peer === undefined) ? undefined : medianOf(pandas, "peer");
  const [tenth, whole] = [await peakMegabytes(scratch, size), await peakMegabytes(scratch, 10 * size)];
  return [
    {
      work: `A flat plan ${work}`,
      ours: medianOf(pandas, "ours"),
      peer,
      peerName: "pandas",
      unit: "ms",
      target: "50 times faster",
    },
    ...rows,
    { work: "The median of the ratios to DuckDB SQL", ours: median(ratios), unit: "times", target: "within 1.3 times" },
    ...Object.keys(whole).map((plans) => ({
      work: `Peak memory of ${plans}, on ten times the rows`,
      ours: whole[plans],
      peer: tenth[plans],
      peerName: "ourselves on a tenth",
      unit: "MB",
      target: "flat",
    })),
  ];
}

/** It is run in a process of its own. An exact median must hold its values, so it comes last. */
export async function printPeakMegabytes(folder) {
  const catalog = await Catalog.open(folder);
  const peaks = {};
  for (const hasMedian of [false, true]) {
    const cases = [...CASES, ...NESTED_CASES].filter(([name]) => name.includes("median") === hasMedian);
    for (const [, plan] of cases) await runPlan(catalog, { table: "runs", ...plan });
    peaks[hasMedian ? "the plan with a median" : "the plans without a median"] = ownPeakMegabytes();
  }
  console.log(JSON.stringify(peaks));
}

async function peakMegabytes(scratch, size) {
  const [file, folder] = [join(scratch, "runs.csv"), join(scratch, `catalog-${size}`)];
  const instance = await DuckDBInstance.create();
  await (await instance.connect()).run(`COPY (${syntheticRuns(size)}) TO ${literal(file).text}`);
  instance.closeSync();
  timeCommand("add", file, join(scratch, "metals.csv"), "--catalog", folder);
  const code = `import(${JSON.stringify(import.meta.url)}).then((it) => it.printPeakMegabytes(process.argv[1]))`;
  return JSON.parse(spawnSync(process.execPath, ["-e", code, folder], { encoding: "utf8" }).stdout);
}
