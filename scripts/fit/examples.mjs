// The questions that the reader is fitted on. Each belongs to a fold, and no table or writer is in two.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { catalogOf } from "./catalogs.mjs";

export const FOLDS = 3;
/** The folders of training/. Each was worded apart from the others, on tables of its own. */
const WRITERS = [
  ...["claims", "literature", "logic", "mixed", "published", "sentences", "terse", "everyday", "databases"],
  ...["collection", "conversations", "supplements", "turns", "compilations", "templates"],
  ...["raw-a", "raw-b", "raw-c", "raw-d"],
  ...[..."abcdefgh"].map((letter) => `packaged-${letter}`),
];
const CASES = ["cases", "cases-notebook", "cases-screen", "cases-raw", "cases-long"];
/** Where Wikipedia's questions pull against scientific ones, those win. */
const WIKI_WEIGHT = 0.25;
/** Each of the cases stands for a kind of fault, and is also a test. */
const CASE_WEIGHT = 2.5;

const linesOf = (file) => readFileSync(file, "utf8").trim().split("\n").map(JSON.parse);
const hashOf = (text) => [...text].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) % 9973, 0);

/** The columns of a check's gold query, where it has one. */
function goldColumns({ sql, conditions, answer_columns: asked = [] }, table) {
  if (conditions) return [...conditions.map(({ column }) => column), ...asked];
  const words = sql?.replace(/'[^']*'/g, "").match(/"[^"]*"|\w+/g);
  return (
    words &&
    table?.columns.map(({ name }) => name).filter((name) => words.includes(name) || words.includes(`"${name}"`))
  );
}

function checksOf(set, file, tables, foldOf, weight = 1) {
  const checks = linesOf(file);
  // A template that is filled several times is one wording.
  const wordingOf = ({ question, before }) => (before ?? "") + question.replace(/\S*\d\S*|\b[A-Z][a-z]?\b/g, "");
  const repeats = new Map();
  for (const wording of checks.map(wordingOf)) repeats.set(wording, (repeats.get(wording) ?? 0) + 1);
  return checks.map((check) => ({
    ...check,
    table: check.table ?? undefined,
    sql: check.sql ?? undefined,
    set: check.before ? "follow-ups" : set,
    tables,
    weight: weight / repeats.get(wordingOf(check)),
    fold: foldOf(check),
    columns: goldColumns(check, tables.byName.get(check.table)),
  }));
}

export async function loadExamples(shared) {
  const examples = [];
  const own = async (name, set, fold, weight) =>
    checksOf(set, join("training", name, "questions.jsonl"), await catalogOf(name), () => fold, weight);
  for (const [at, name] of WRITERS.entries()) examples.push(...(await own(name, name, at % FOLDS)));
  for (const name of CASES) examples.push(...(await own(name, "cases", 0, CASE_WEIGHT)));

  const byTable = ({ table, question }) => hashOf(table ?? question) % FOLDS;
  const [corpus, bare] = [
    await catalogOf("corpus", join(shared, "corpus")),
    await catalogOf("bare", join(shared, "corpus/tables")),
  ];
  const checks = (name) => join(shared, "corpus/checks", name);
  examples.push(
    ...checksOf("benchmark", checks("benchmark.jsonl"), corpus, byTable),
    ...checksOf("benchmark, bare", checks("benchmark.jsonl"), bare, byTable, 0.5),
    ...checksOf("researcher", checks("researcher.jsonl"), corpus, byTable),
  );
  const published = readdirSync(join(shared, "corpus/published")).flatMap((file) =>
    linesOf(join(shared, "corpus/published", file)),
  );
  for (const record of new Map(published.map((one) => [one.refer_template, one])).values()) {
    const { question, refer_dataset: table, tool, condition, "column names": columns } = record;
    const expect = { tool, columns, tested: Object.keys(condition) };
    const common = { set: "benchmark, no data", tables: corpus, weight: 0.4, fold: byTable({ table }) };
    if (corpus.byName.has(table) && !corpus.byName.get(table).data && hashOf(question) % 2 === 0)
      examples.push({ question, table, expect, ...common });
  }
  const strangers = await catalogOf("first-contact", join(shared, "first-contact/tables"));
  for (const name of ["checks", "logic", "follow-ups"])
    examples.push(
      ...checksOf(`first contact, ${name}`, join(shared, `first-contact/${name}.jsonl`), strangers, () => 0),
    );

  for (const folder of ["cases", "layouts"].map((name) => join(shared, "untidy", name))) {
    const files = readdirSync(folder);
    for (const name of files.flatMap((file) => /^(.*)\.expect\.json$/.exec(file)?.[1] ?? [])) {
      const tables = await catalogOf(
        `untidy-${name}`,
        join(
          folder,
          files.find((file) => file.startsWith(`${name}.`) && !file.endsWith(".expect.json")),
        ),
      );
      const common = {
        set: "untidy",
        tables,
        table: tables.catalog.tables[0]?.name,
        weight: 1.5,
        fold: byTable({ table: name }),
      };
      for (const { question, answer } of JSON.parse(readFileSync(join(folder, `${name}.expect.json`), "utf8")).checks)
        examples.push({ question, expect: { rows: [[answer]] }, ...common });
    }
  }

  const tables = await catalogOf("wikitables", join(shared, "wikitables/train"));
  for (const { question, table, answer } of linesOf(join(shared, "wikitables/train.jsonl"))) {
    const common = { set: "wikitables", tables, isTableGiven: true, weight: WIKI_WEIGHT, fold: byTable({ table }) };
    if (tables.byName.has(table)) examples.push({ question, table, expect: { items: answer }, ...common });
  }
  return examples;
}
