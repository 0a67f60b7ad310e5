// Fits the reader and writes assets/reader/weights.json. After a build: node scripts/fit/fit.mjs SHARED [OPTIONS]
// docs/reader.md has the method and the options.
import { readFileSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { describeQuery } from "../../dist/plan/words.js";
import { scoreOf } from "../../dist/reader/ranker/features.js";
import { seededRandom } from "../../dist/support/random.js";
import { FOLDS, loadExamples } from "./examples.mjs";
import { Features, fitConfidence, fitRanker } from "./learn.mjs";
import { addToPool, labelled, outcomeOf, readExample, reworded, withoutAColumn } from "./pools.mjs";

/** Where the search starts: use the words, and believe a fuller name. Everything else is learnt. */
const START = new Map([
  ...["number", "literal", "cue", "hedge", "key", "label", "column"].map((sort) => [`skip lost ${sort}`, -5.5]),
  ["skip content", -2.5],
  ["link", -2],
  ["link cover", 2],
]);
/** Of held-out scientific questions, at most this share may get a wrong answer. */
const MOST_WRONG = 0.04;
const [REACH, CHECKPOINT] = [7, ".cache/fit/folds.json"];

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    rounds: { type: "string", default: "0.05,0.15,0.4,1,1" },
    wiki: { type: "string", default: "0.12" },
    resume: { type: "boolean" },
  },
});
const random = seededRandom("reader");
const isWiki = ({ set }) => set.startsWith("wikitables");
const all = random.shuffle(await loadExamples(positionals[0] ?? "../shared"));
const examples = all.filter((one) => !isWiki(one) || random.fraction() < Number(options.wiki));
const features = new Features();
const report = (text) => console.error(`${Math.round(process.uptime())} s: ${text}`);
const others = (fold, some, foldOf) => some.filter((one) => foldOf(one) !== fold);
const derived = [];
const pools = () => [...examples, ...derived].filter(({ pool }) => pool);

// Each question is read with weights that were fitted without its fold, so its outcome is that of a stranger's question.
let rankers = options.resume
  ? JSON.parse(readFileSync(CHECKPOINT, "utf8")).map(
      (entries) => new Map([...entries, ...[...START].filter(([name]) => name.startsWith("skip lost"))]),
    )
  : Array(FOLDS).fill(START);
let outcomes = [];
const rounds = options.rounds.split(",").map(Number);
for (const [round, share] of rounds.entries()) {
  const queue = examples.slice(0, share * examples.length);
  const isLast = round === rounds.length - 1;
  outcomes = [];
  for (const example of queue) {
    const model = { ranker: rankers[example.fold], confidence: new Map(), reach: REACH };
    const reading = await readExample(example, model);
    await addToPool(example, reading, features);
    if (!isLast) continue;
    const { features: own, candidate, ...outcome } = await outcomeOf(example, reading, model);
    const said = candidate && {
      reading: describeQuery(candidate.query),
      unplaced: candidate.unplaced,
      doubts: candidate.doubts,
      probability: candidate.probability,
    };
    if (
      outcomes.push({
        ...outcome,
        ...said,
        own,
        weight: example.weight,
        vectors: own && [features.vector(own, example.table)],
      }) %
        1000 ===
      0
    )
      report(`read ${outcomes.length}`);
    const draw = outcome.isRight && !example.isDerived ? random.fraction() : 1;
    const more =
      draw < 0.3
        ? withoutAColumn(example, reading, random)
        : draw < 0.36 && !isWiki(example)
          ? [reworded(example, reading)]
          : [];
    for (const list of [queue, derived]) list.push(...more);
  }
  report(
    `read ${queue.length} questions, and reached a right answer to ${queue.filter(({ isReached }) => isReached).length}`,
  );
  rankers = rankers.map((ranker, fold) =>
    fitRanker(features, others(fold, pools(), (one) => one.fold).map(labelled), START, ranker),
  );
  writeFileSync(CHECKPOINT, JSON.stringify(rankers.map((ranker) => [...ranker])));
}
const answerable = outcomes.filter(({ isAnswerable }) => isAnswerable);
for (let fold = 0; fold < FOLDS; fold++) {
  const weights = fitConfidence(
    features,
    others(fold, answerable, (one) => one.example.fold),
  );
  for (const one of answerable)
    if (one.example.fold === fold) one.confidence = 1 / (1 + Math.exp(-scoreOf(weights, one.own)));
}

const scientific = outcomes.filter(({ example }) => !isWiki(example) && !example.isDerived && !example.expect.columns);
const mistakes = scientific
  .filter(({ isAnswerable, isRight }) => isAnswerable && !isRight)
  .map(({ confidence }) => confidence);
const threshold =
  Math.ceil(100 * Math.max(0.5, mistakes.sort((a, b) => b - a)[Math.floor(MOST_WRONG * scientific.length)] ?? 0)) / 100;
const resultOf = ({ example, confidence = 0, isRight }) =>
  confidence >= threshold ? (isRight ? "right" : "wrong") : example.expect.refuse ? "right" : "declined";
const table = {};
for (const set of [...new Set(outcomes.map(({ example }) => example.set))].sort()) {
  const own = outcomes.filter(({ example }) => example.set === set);
  const share = (test) => Number((own.filter(test).length / own.length).toFixed(3));
  const [right, wrong] = ["right", "wrong"].map((result) => share((one) => resultOf(one) === result));
  const isRefusal = ({ example }) => example.expect.refuse;
  table[set] = {
    questions: own.length,
    right,
    wrong,
    "ranked first": share((one) => one.isRight || isRefusal(one)),
    reached: share((one) => one.example.isReached || isRefusal(one)),
  };
}
console.table(table);
report(
  `held out, at a threshold of ${threshold}: ${(scientific.filter((one) => resultOf(one) === "right").length / scientific.length).toFixed(3)} of the scientific questions right`,
);

const missOf = ({ example: { set, question, before, table, expect, without, isReached }, own, vectors, ...rest }) =>
  JSON.stringify({
    set,
    question,
    before,
    table,
    expect,
    without,
    isReached,
    ...rest,
    answer: JSON.stringify(rest.answer)?.slice(0, 100),
  });
writeFileSync(
  ".cache/fit/held-out.jsonl",
  outcomes.map((one) => `${missOf({ ...one, result: resultOf(one) })}\n`).join(""),
);

const mean = new Map();
for (const ranker of rankers)
  for (const [name, weight] of ranker) mean.set(name, Math.round(100 * ((mean.get(name) ?? 0) + weight / FOLDS)) / 100);
const sorted = (weights) => Object.fromEntries([...weights].sort(([a], [b]) => (a < b ? -1 : 1)));
const weights = {
  threshold,
  ranker: sorted(fitRanker(features, pools().map(labelled), START, mean)),
  confidence: sorted(fitConfidence(features, answerable)),
};
writeFileSync("assets/reader/weights.json", `${JSON.stringify(weights, null, 1)}\n`);
report(`wrote ${Object.keys(weights.ranker).length} and ${Object.keys(weights.confidence).length} weights`);
