// `ask` over a catalog of the paper's size, with no table named, against the right SQL on plain Parquet.
import { statfsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import { literal } from "../../dist/db/sql.js";
import { ask, Catalog } from "../../dist/index.js";
import { sameAnswer } from "../../dist/plan/answer.js";
import { timeBareDuckDb, timeCommand } from "../command.mjs";
import { largeTables, writeTables } from "../large-tables.mjs";
import { median, timeInTurns } from "../timing.mjs";

function questionsAbout({ rank, rows, subject, property }) {
  const [words, column] = [property.replace(/ \(.*/, ""), `"${property}"`];
  const last = `s${rank}-${rows - 1}`;
  return [
    [`What is the ${words} of ${last}?`, `SELECT ${column} FROM t WHERE id = '${last}'`],
    [
      `Mean ${words} of the ${subject} samples above 900 K`,
      `SELECT avg(${column}) FROM t WHERE "temperature (K)" > 900`,
    ],
    [`How many ${subject} samples have a ${words} below 0.5?`, `SELECT count(*)::DOUBLE FROM t WHERE ${column} < 0.5`],
  ];
}

export async function run({ scratch, scale }) {
  const [files, folder, batch] = ["tables", "catalog", "questions.jsonl"].map((name) => join(scratch, name));
  const duckdb = await (await DuckDBInstance.create()).connect();
  await duckdb.run("SET GLOBAL parquet_metadata_cache = true");
  const tables = largeTables(scale);
  // Longer remarks take it from 3 GB to 11 GB, where the disk has room for that and the staged copies.
  const { bavail, bsize } = statfsSync(scratch);
  const bytes = await writeTables(duckdb, tables, files, bavail * bsize > 30e9 * scale ? 28 : 7);
  const added = timeCommand("add", files, "--catalog", folder, "--json");

  const catalog = await Catalog.open(folder);
  const [ours, peer, questions] = [[], [], []];
  for (const table of [0, 1, 5, 20, 40, 67].map((rank) => tables[rank])) {
    const [csv, parquet] = ["csv", "parquet"].map((ending) => literal(join(files, `${table.name}.${ending}`)).text);
    await duckdb.run(`COPY (FROM read_csv(${csv})) TO ${parquet}`);
    for (const [question, query] of questionsAbout(table)) {
      const asked = async () => (await ask(catalog, question)).answer;
      const byHand = async () => (await duckdb.runAndReadAll(query.replace("FROM t", `FROM ${parquet}`))).getRows();
      if (!sameAnswer(await asked(), await byHand())) throw new Error(`"${question}" got another answer than its SQL`);
      const times = await timeInTurns(9, asked, byHand);
      ours.push(times[0]);
      peer.push(times[1]);
      questions.push(question);
    }
  }
  await catalog.close();
  duckdb.closeSync();

  writeFileSync(batch, questions.map((question) => `${JSON.stringify({ question })}\n`).join(""));
  const { megabytes } = timeCommand("ask", "--batch", batch, "--catalog", folder);
  const cold = questions
    .slice(0, 7)
    .map((question) => [timeCommand("ask", question, "--catalog", folder), timeBareDuckDb()]);
  const [coldOurs, bare] = [0, 1].map((side) => median(cold.map((pair) => pair[side].seconds)));
  const size = `${tables.reduce((sum, { rows }) => sum + rows, 0).toLocaleString("en-US")} rows, ${(bytes / 1e9).toFixed(1)} GB`;
  return [
    { work: `add of the large catalog (68 tables, ${size})`, ours: added.seconds, unit: "s" },
    { work: "add of it, peak memory", ours: added.megabytes, unit: "MB" },
    {
      work: "Warm ask on it",
      ours: median(ours),
      peer: median(peer),
      peerName: "DuckDB SQL",
      unit: "ms",
      target: "within 3 times, or 20 ms over",
    },
    {
      work: `Warm ask about its largest table (${tables[0].rows.toLocaleString("en-US")} rows)`,
      ours: median(ours.slice(0, 3)),
      peer: median(peer.slice(0, 3)),
      peerName: "DuckDB SQL",
      unit: "ms",
    },
    { work: "Warm ask on it, peak memory", ours: megabytes, unit: "MB", target: "under 2,000 MB" },
    {
      work: "Cold ask on it",
      ours: coldOurs,
      peer: bare,
      peerName: "Node opening DuckDB",
      unit: "s",
      target: "within 3 times",
    },
  ];
}
