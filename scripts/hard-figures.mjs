// How far a question set can be solved by its words alone. It fails past the bounds that the hard profile promises.
//   node scripts/hard-figures.mjs QUESTIONS.jsonl CATALOG
import { labelOf } from "../dist/benchmark/columns/labels.js";
import { loadRecords } from "../dist/benchmark/record-file.js";
import { chosenByOverlap } from "../dist/benchmark/word-overlap.js";
import { Catalog } from "../dist/catalog/catalog.js";
import { planTables } from "../dist/plan/parts.js";

const [file, folder] = process.argv.slice(2);
const [records, catalog] = [await loadRecords(file), await Catalog.open(folder)];
const shareOf = (items, test) => items.filter(test).length / items.length;
const spaced = (text) =>
  ` ${text
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    ?.join(" ")} `;

const picksTable =
  (tables) =>
  ({ question, table, plan }) =>
    (plan ? planTables(plan) : [table]).includes(chosenByOverlap(tables, question, table).tables[0]);
const columns = records.flatMap(({ question, table: name, columns: used }) => {
  const table = catalog.table(name);
  return table.columns
    .filter((column) => used.includes(column.name))
    .map((column) => ({
      question: spaced(question),
      header: spaced(column.name.replace(/(?<=\S)\s*[([].*[)\]]\s*$/, "")),
      label: spaced(labelOf(table, column.name).noun),
    }));
});
const openings = new Map();
for (const { question } of records) {
  const opening = question.toLowerCase().split(" ", 3).join(" ");
  openings.set(opening, (openings.get(opening) ?? 0) + 1);
}

const figures = [
  ["Word overlap picks the table", shareOf(records, picksTable(catalog.tables)), 0.75],
  ["The same among the tables with data", shareOf(records, picksTable(catalog.tables.filter(({ data }) => data))), 1],
  ["Columns named by their header", shareOf(columns, ({ question, header }) => question.includes(header)), 0.5],
  [
    "Columns named by their header or their meaning",
    shareOf(columns, ({ question, header, label }) => question.includes(header) || question.includes(label)),
    0.5,
  ],
  ["Questions with the commonest three opening words", Math.max(...openings.values()) / records.length, 0.15],
];
for (const [name, value, most] of figures)
  console.log(`${name}: ${value.toFixed(3)}${value > most ? `, which is above ${most}` : ""}`);
process.exitCode = figures.some(([, value, most]) => value > most) ? 1 : 0;
await catalog.close();
