// Stacking a folder of synthetic runs, against DuckDB's read_csv over the same files. Each run is a process of its own.
import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { seededRandom } from "../../dist/support/random.js";
import { COMMAND } from "../command.mjs";
import { timeInTurns } from "../timing.mjs";

const ROWS = 1000;
const METALS = ["Pt", "Pd", "Ni", "Co", "Fe", "Cu", "Ru", "Rh"];
// Left to guess, it sniffs every file, which takes over twenty times as long.
const TOLD = `, auto_detect = false, header = true, columns = {${[..."abcde"].map((name) => `${name}: 'DOUBLE'`)}}`;
const PEER = `import { DuckDBInstance } from "@duckdb/node-api";
  const [files, out] = process.argv.slice(1);
  await (await (await DuckDBInstance.create()).connect()).run(
    \`COPY (FROM read_csv('\${files}', skip = 3, filename = true${TOLD})) TO '\${out}'\`);`;

function writeRun(folder, number) {
  const { fraction, pick } = seededRandom(`bench stack ${number}`);
  const lines = Array.from({ length: ROWS }, (_, row) =>
    [
      row,
      (500 + 100 * fraction()).toFixed(1),
      (90 * fraction()).toFixed(2),
      (90 * fraction()).toFixed(2),
      (5 * fraction()).toFixed(3),
    ].join(),
  );
  const head = `# Synthetic run\n# Catalyst: ${pick(METALS)}\n# Flow: ${10 + (number % 5)} mL/min\n`;
  writeFileSync(
    join(folder, `run${number}.csv`),
    `${head}t (s),T (K),Conversion (%),Selectivity (%),p (bar)\n${lines.join("\n")}\n`,
  );
}

export async function run({ scratch, scale, rounds }) {
  const [folder, catalog, count] = [
    join(scratch, "runs"),
    join(scratch, "catalog"),
    Math.max(10, Math.round(1000 * scale)),
  ];
  mkdirSync(folder);
  for (let number = 0; number < count; number++) writeRun(folder, number);
  const node = (...args) => execFileSync(process.execPath, args, { cwd: import.meta.dirname, stdio: "pipe" });
  const [ours, peer] = await timeInTurns(
    rounds,
    () => {
      rmSync(catalog, { recursive: true, force: true });
      node(COMMAND, "add", folder, "--stack", "--name", "runs", "--catalog", catalog);
    },
    () => node("--input-type=module", "-e", PEER, join(folder, "*.csv"), join(scratch, "peer.parquet")),
  );
  let next = count;
  const [refresh] = await timeInTurns(rounds, () => {
    writeRun(folder, next++);
    node(COMMAND, "refresh", "--catalog", catalog);
  });
  return [
    {
      work: `add --stack of ${count} files of ${ROWS} rows`,
      ours,
      peer,
      peerName: "DuckDB read_csv to Parquet, told the types",
      unit: "ms",
      target: "within 5 times",
    },
    { work: "refresh with one more file", ours: refresh, peer: ours, peerName: "stacking them all", unit: "ms" },
  ];
}
