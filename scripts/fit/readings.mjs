// Reads each question with the weights so far, and labels its readings by their answers.
import { columnsOf } from "../../dist/plan/folds.js";
import { conditionColumns, planColumns } from "../../dist/plan/parts.js";
import { planOf } from "../../dist/plan/plan.js";
import { describeQuery } from "../../dist/plan/words.js";
import { featuresOf, phrasesOf, tagsOf } from "../../dist/reader/chart/derive.js";
import { descendantsOf } from "../../dist/reader/grammar/rule.js";
import { verdictOn, worthTrying } from "../../dist/reader/ranker/confidence.js";
import { read } from "../../dist/reader/read.js";
import { cluesOf } from "../../dist/reader/tagger/clues.js";
import { memoizedFor } from "../../dist/support/memo.js";
import { Pool, sharedClues, sharedTags } from "./pool.mjs";
import { isAnswer, isExpected } from "./scoring.mjs";

const [KEPT, SEARCHED, KEPT_RIGHT, KEPT_BROKEN] = [18, 70, 2, 8];
/** A lesser grade may be luck, and teaches the tagger nothing. */
const FLAWLESS = 99.2;
const LONG_TABLE = 2000;

export async function readExample(example, model) {
  const { tables, question, before = [], isTableGiven, table, without } = example;
  const shelf = tables.shelf(isTableGiven ? table : undefined, without);
  let earlier;
  for (const turn of before) earlier = (await read(shelf, turn, model, { earlier })).candidates[0]?.query ?? earlier;
  return read(shelf, question, model, { earlier });
}

/** A published question on a table without data is known only by its tool, its tested columns and its others. */
function hasShape(query, { tool, columns, tested }) {
  const plan = planOf(query);
  const same = (a, b) => String([...new Set(a)].sort()) === String([...new Set(b)].sort());
  const isSameTool = plan.tool?.replace("data_filtering", "search_value") === tool && !plan.rank && !plan.groupBy;
  return isSameTool && same(planColumns(plan), columns) && same(conditionColumns(plan.conditions), tested);
}

/** 0 for a wrong answer. Of readings with the right one, the simplest on the gold query's columns are the least likely to be luck. */
async function gradeOf(example, derivation, cache) {
  const { query, skipped, skips, lattice } = derivation;
  if (!query) return 0;
  const { expect, columns, table, lostTokens } = example;
  if (expect.refuse || lostTokens) {
    const isPlaced = example.table === undefined || example.table === lattice.lexicon.table.name;
    return Number(
      isPlaced && skipped.some((at) => skips[at].loss !== "none" && (!lostTokens || lostTokens.includes(at))),
    );
  }
  if (expect.columns)
    return Number(
      table === lattice.lexicon.table.name &&
        hasShape(query, expect) &&
        !skipped.some((at) => skips[at].loss === "lost"),
    );
  if ("boolean" in expect !== (query.kind === "truth") && !expect.items) return 0;
  const used = columnsOf(query);
  const [lacking, extra] = columns
    ? [columns.filter((name) => !used.includes(name)), used.filter((name) => !columns.includes(name))]
    : [[], []];
  // A long table is slow to go through, and seldom gives the right answer from other columns.
  if (lattice.lexicon.table.rows > LONG_TABLE && (lacking.length > 0 || table !== lattice.lexicon.table.name)) return 0;
  const key = JSON.stringify(query);
  // Half of all claims come out right, so one counts only with the gold query's columns and statistics.
  const differs = (name) => example.sql.toLowerCase().includes(`${name}(`) !== key.includes(`"name":"${name}"`);
  if ("boolean" in expect && (lacking.length > 0 || (example.sql && ["avg", "median"].some(differs)))) return 0;
  example.rightness ??= new Map();
  if (!example.rightness.has(key))
    example.rightness.set(key, isExpected(example, await example.tables.answer(query, cache)));
  if (!example.rightness.get(key)) return 0;
  const lost = skipped.filter((at) => skips[at].loss === "lost").length;
  const isChosenForIt = derivation.features.some(
    (feature) => typeof feature === "string" && /^subject from (row|list)/.test(feature),
  );
  const steps = key.match(/"kind":"(aggregate|top|sort|scalar|position|join)"/g)?.length ?? 0;
  const flaws =
    lacking.length +
    (isChosenForIt ? 0.5 * Math.min(1, extra.length) : extra.length) +
    lost +
    Number(example.sql !== undefined && !/group by/i.test(example.sql) && /"keys":\[\{"name"/.test(key)) / 2 +
    5 * Number(table !== lattice.lexicon.table.name);
  return (
    100 - flaws - (columns ? steps / 100 + (isChosenForIt ? 0 : (query.relation?.columns?.length ?? 0) / 1000) : 0)
  );
}

/**
 * Adds a reading's derivations to the example's pools, and makes its best right one the tagger's lesson. The second pool
 * holds them as the beam sees them, before they are made whole, so that the fit also keeps right ones in the beam.
 */
export async function addToPools(example, { derivations }, features) {
  const cache = new Map();
  const whole = derivations.filter(({ query }) => query).slice(0, SEARCHED);
  const broken = derivations.filter(({ query }) => !query).slice(0, KEPT_BROKEN);
  if (whole.length === 0) return;
  example.pools ??= [new Pool(example.table), new Pool(example.table)];
  const cluesIn = memoizedFor((lattice) => sharedClues(cluesOf(lattice)));
  const graded = [];
  let found = 0;
  for (const [at, derivation] of whole.entries()) {
    if (at >= KEPT && found >= KEPT_RIGHT) break;
    const grade = await gradeOf(example, derivation, cache);
    if (grade > 0) found++;
    if (grade > 0 || at < KEPT) graded.push({ derivation, grade });
  }
  const add = (pool, derivation, grade) =>
    pool.add(features, {
      own: featuresOf(derivation),
      tags: tagsOf(derivation),
      clues: cluesIn(derivation.lattice),
      grade,
    });
  graded.sort((a, b) => b.grade - a.grade);
  for (const { derivation, grade } of graded) add(example.pools[0], derivation, grade);
  const [best] = graded;
  const rows = new Set();
  for (const { derivation, grade } of [...graded, ...broken.map((derivation) => ({ derivation, grade: 0 }))]) {
    if (derivation.lattice !== best.derivation.lattice || rows.has(derivation.sequence)) continue;
    rows.add(derivation.sequence);
    add(example.pools[1], { ...derivation, features: [], tags: [] }, grade);
  }
  example.isReached = found > 0;
  if (best.grade > Math.max(FLAWLESS, (example.lesson?.grade ?? 0) - 0.1)) {
    const { derivation, grade } = best;
    const [clues, tags] = [cluesIn(derivation.lattice), sharedTags(tagsOf(derivation))];
    example.lesson = {
      clues,
      tags,
      grade,
      table: example.table,
      fold: example.fold,
      weight: Math.min(1, 2 * example.weight),
    };
  }
}

/** What `ask` would make of a reading, but for its confidence. */
export async function outcomeOf(example, { candidates }, model) {
  const tried = [];
  const likely = worthTrying(candidates);
  for (const candidate of likely)
    tried.push({
      candidate,
      answer: candidate.doubts.length > 0 ? undefined : await example.tables.answer(candidate.query),
    });
  if (tried.length === 0 || example.expect.columns) return { example, isAnswerable: false };
  const { best, features, isTossUp } = verdictOn(tried, model);
  return {
    example,
    candidate: best.candidate,
    answer: best.answer,
    signs: features,
    isTossUp,
    isAnswerable: isAnswer(best.answer),
    isRight: isExpected(example, best.answer),
  };
}

/** The same question on a table whose name says nothing, as many files' names do. */
export function nameless(example, { candidates: [best] }) {
  const { skipped, skips } = best.derivation;
  const { tables, question, expect, columns, fold, weight } = example;
  if (example.before || best.table !== example.table || !skipped.some((at) => skips[at].sort === "topic")) return [];
  const table = tables.renamed(example.table);
  return [
    {
      tables,
      question,
      table,
      expect,
      columns,
      sql: example.sql,
      fold,
      weight,
      set: "nameless",
      isDerived: true,
      isTableGiven: true,
    },
  ];
}

/** The same question with one of its columns taken out of the table, which must then be declined. */
export function withoutAColumn(example, { candidates: [best] }, random) {
  const phrases = best ? phrasesOf(best.derivation.sequence).flatMap((phrase) => descendantsOf(phrase)) : [];
  const named = phrases.flatMap(({ meaning, tokens }) => {
    const [name] =
      tokens.length > 0 ? (meaning.field?.names ?? meaning.members?.[0].hits.map((hit) => hit.column) ?? []) : [];
    const isTelling = tokens.some((at) => best.derivation.skips[at].loss === "doubtful");
    return isTelling && columnsOf(best.query).includes(name) && example.columns?.includes(name) !== false
      ? { name, tokens }
      : [];
  });
  if (named.length === 0 || example.before || example.expect.refuse || best.table !== example.table) return [];
  const { name, tokens } = random.pick(named);
  const { tables, question, table, expect, set, fold } = example;
  return [
    {
      tables,
      question,
      table,
      expect,
      fold,
      set: `${set.startsWith("wiki") ? set : "scientific"}, less a column`,
      isDerived: true,
      isTableGiven: true,
      without: name,
      lostTokens: tokens,
      weight: example.weight / 2,
    },
  ];
}

/** The reader's own words for a right reading, which it should read back. */
export function reworded({ tables, table, expect, fold, columns, weight, isTableGiven }, { candidates: [best] }) {
  return {
    tables,
    table,
    expect,
    fold,
    columns,
    weight: weight / 2,
    isTableGiven,
    set: "reworded",
    question: describeQuery(best.query),
    isDerived: true,
  };
}
