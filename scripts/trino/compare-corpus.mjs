// Scores the checks of some corpus tables twice: stored locally, and served from Trino as ordinary typed tables.
// Usage: node scripts/trino/compare-corpus.mjs SHARED_FOLDER CORPUS_CATALOG TABLE...
// Include a table too large for the index of a remote table, so that its questions look for values in the cluster.
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadTable } from "./load.mjs";

const MOST_DIFFERENCE = 0.02;

const [shared, local, ...tables] = process.argv.slice(2);
if (tables.length === 0) {
  console.error("Usage: node scripts/trino/compare-corpus.mjs SHARED_FOLDER CORPUS_CATALOG TABLE...");
  process.exit(2);
}
const scratch = mkdtempSync(join(tmpdir(), "catatqa-trino-"));
const [remote, checks] = [join(scratch, "catalog"), join(scratch, "checks.jsonl")];
const run = (...args) => execFileSync(args[0], args.slice(1), { encoding: "utf8", stdio: ["ignore", "pipe", 2] });
const catatqa = (...args) => run(process.execPath, "dist/cli/main.js", ...args, "--catalog", remote);

function score(catalog) {
  const summary = run("python3", join(shared, "tools/score.py"), checks, "--catalog", catalog)
    .trim()
    .split("\n")
    .at(-1);
  console.log(`${catalog === local ? "Local" : "Trino"}: ${summary}`);
  return /^right ([\d.]+), wrong ([\d.]+)/.exec(summary).slice(1).map(Number);
}

try {
  const addresses = [];
  const schema = `corpus_${Date.now()}`;
  for (const table of tables) {
    const file = join(shared, "corpus/tables", `${table}.csv`).replaceAll("'", "''");
    const types = "auto_type_candidates = ['BIGINT', 'DOUBLE', 'VARCHAR'], sample_size = -1";
    addresses.push(await loadTable(schema, table, `FROM read_csv('${file}', header = true, ${types})`));
  }
  cpSync(local, remote, { recursive: true });
  catatqa("remove", ...tables);
  catatqa("add", ...addresses, join(shared, "corpus/parameters.json"));
  const lines = readFileSync(join(shared, "corpus/checks/benchmark.jsonl"), "utf8").trim().split("\n");
  writeFileSync(checks, lines.filter((line) => tables.includes(JSON.parse(line).table)).join("\n"));
  const [here, there] = [score(local), score(remote)];
  if (here.some((share, at) => Math.abs(share - there[at]) > MOST_DIFFERENCE)) {
    console.error(`The scores differ by more than ${MOST_DIFFERENCE}.`);
    process.exitCode = 1;
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
