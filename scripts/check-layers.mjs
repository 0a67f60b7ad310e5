// Holds the layout of docs/architecture.md: a folder imports only from rows below its own.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";

const ROWS = [
  ["cli", "index.ts"],
  ["server", "demo", "doctor"],
  ["rename"],
  ["report", "study"],
  ["evaluate", "ask"],
  ["benchmark"],
  ["solvers"],
  ["reader"],
  ["ingest", "look"],
  ["engine", "annotate"],
  ["output", "figure"],
  ["catalog", "plan", "papers"],
  ["notation", "db", "models", "sandbox"],
  ["support"],
];

const roomOf = (path) => relative("src", path).split(sep)[0];
const rowOf = (room) => ROWS.findIndex((row) => row.includes(room));
/** The same rule within the benchmark's own folders. */
const BENCHMARK_PARTS = ["generate", "dataset", "hard", "templates", "audit", "columns"];
const partOf = (path) =>
  roomOf(path) === "benchmark" ? BENCHMARK_PARTS.indexOf(relative("src", path).split(sep)[1]) : -1;
const files = readdirSync("src", { recursive: true }).filter((name) => /(?<!\.test)\.ts$/.test(name));
const problems = [];
for (const file of files.map((name) => join("src", name))) {
  const room = roomOf(file);
  if (rowOf(room) < 0) problems.push(`${file} is in no layer`);
  for (const [, target] of readFileSync(file, "utf8").matchAll(/(?:from |import\()"(\.[^"]+)"/g)) {
    const other = roomOf(join(dirname(file), target));
    if (other !== room && rowOf(other) <= rowOf(room)) problems.push(`${file} may not import from ${other}`);
    const part = partOf(join(dirname(file), target));
    if (part >= 0 && part < partOf(file)) problems.push(`${file} may not import from ${BENCHMARK_PARTS[part]}`);
  }
}
console.log(problems.join("\n") || `The imports of ${files.length} files keep to the layers.`);
process.exitCode = problems.length > 0 ? 1 : 0;
