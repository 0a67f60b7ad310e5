// Measures the audit on the published records, and fails if the wording check misses its bounds.
// Usage: node scripts/audit-figures.mjs CORPUS CATALOG
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { audit } from "../dist/benchmark/audit/audit.js";
import { WORDING_KINDS } from "../dist/benchmark/audit/finding.js";
import { loadRecords } from "../dist/benchmark/record-file.js";
import { Catalog } from "../dist/catalog/catalog.js";

const LEAST_CAUGHT = 0.7;
const MOST_FLAGGED = 0.1;

const [corpus, folder] = process.argv.slice(2);
const files = readdirSync(join(corpus, "published")).map((name) => join(corpus, "published", name));
const labels = readFileSync(join(corpus, "template-labels.jsonl"), "utf8").trim().split("\n").map(JSON.parse);
const records = new Map((await loadRecords(files)).map((record) => [`${record.file}:${record.line}`, record]));

const flagged = new Set();
const catalog = await Catalog.open(folder);
const summary = await audit(catalog, files, {
  onFinding({ file, line, kind }) {
    const { table, template } = records.get(`${file}:${line}`);
    if (WORDING_KINDS.includes(kind)) flagged.add(`${table} ${template}`);
  },
});
await catalog.close();
console.log({ ...summary, withoutData: summary.withoutData.length });

// Every third table, in the order of their numbers, was put aside before the check was tuned.
const tables = [...new Set(labels.map(({ table }) => table))].sort(new Intl.Collator("en", { numeric: true }).compare);
const isAside = ({ table }) => tables.indexOf(table) % 3 === 1;
const isSound = ({ verdict }) => verdict === "sound";
const share = (some) => {
  const count = some.filter(({ table, template }) => flagged.has(`${table} ${template}`)).length;
  return {
    value: count / some.length,
    text: `${count} of ${some.length} (${((100 * count) / some.length).toFixed(1)}%)`,
  };
};
const measure = (name, some) => {
  const [caught, alarms] = [share(some.filter((label) => !isSound(label))), share(some.filter(isSound))];
  console.log(`${name}: caught ${caught.text} of the unsound, flagged ${alarms.text} of the sound`);
  return caught.value >= LEAST_CAUGHT && alarms.value <= MOST_FLAGGED;
};
measure(
  "tuned on",
  labels.filter((label) => !isAside(label)),
);
measure("put aside", labels.filter(isAside));
process.exitCode = measure("all", labels) ? 0 : 1;
