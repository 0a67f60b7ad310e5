// Ten times the tables or the questions, against ourselves. The add case does the same for rows.
import { join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import { timeCommand } from "../command.mjs";
import { largeTables, writeTables } from "../large-tables.mjs";

function compared(work, [small, large], withMemory) {
  const against = { peerName: "ourselves on a tenth" };
  const time = { work, ours: large.seconds, peer: small.seconds, ...against, unit: "s", target: "at most 12 times" };
  const memory = {
    work: `${work}, peak memory`,
    ours: large.megabytes,
    peer: small.megabytes,
    ...against,
    unit: "MB",
    target: "flat",
  };
  return withMemory ? [time, memory] : [time];
}

export async function run({ scratch, scale }) {
  const duckdb = await (await DuckDBInstance.create()).connect();
  const catalogOf = (count) => ["--catalog", join(scratch, `catalog-${count}`), "--json"];
  const [adds, asks] = [[], []];
  for (const count of [10, 100]) {
    const tables = largeTables(1, count).map((table) => ({ ...table, rows: Math.ceil(1000 * scale), features: 4 }));
    await writeTables(duckdb, tables, join(scratch, `tables-${count}`));
    adds.push(timeCommand("add", join(scratch, `tables-${count}`), ...catalogOf(count)));
    asks.push(timeCommand("ask", "What is the band gap of s3-7?", ...catalogOf(count)));
  }
  duckdb.closeSync();
  const [evals, audits] = [[], []];
  for (const perType of [100, 1000].map((count) => Math.ceil(count * scale))) {
    const file = join(scratch, `questions-${perType}.jsonl`);
    timeCommand("generate", "--out", file, "--per-type", String(perType), ...catalogOf(10));
    evals.push(timeCommand("eval", file, "--out", join(scratch, `run-${perType}`), ...catalogOf(10)));
    audits.push(timeCommand("audit", file, ...catalogOf(10)));
  }
  return [
    ...compared("add of ten times the tables", adds, true),
    ...compared("Cold ask among ten times the tables", asks),
    ...compared("eval of ten times the questions, with the reader", evals, true),
    ...compared("audit of ten times the questions", audits, true),
  ];
}
