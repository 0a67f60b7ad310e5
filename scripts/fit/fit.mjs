// Fits the reader and writes its models to assets/reader. After a build: node scripts/fit/fit.mjs SHARED [OPTIONS]
// docs/reader.md has the method and the options.
import { readFileSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { confidenceIn } from "../../dist/reader/ranker/confidence.js";
import { networkFrom } from "../../dist/reader/ranker/model.js";
import { seededRandom } from "../../dist/support/random.js";
import { FOLDS, loadExamples } from "./examples.mjs";
import { isWiki, lineOf, scoresOf, summaryOf, thresholdFor } from "./held-out.mjs";
import { labelled } from "./pool.mjs";
import { Features, fitRanker } from "./ranker.mjs";
import { addToPools, nameless, outcomeOf, readExample, reworded, withoutAColumn } from "./readings.mjs";
import { fitTagger, stored } from "./tagger.mjs";
import { fitTrees } from "./trees.mjs";

/** Where the search starts: use the words, and believe a fuller name. Everything else is learnt. */
const START = new Map([
  ...["number", "literal", "cue", "hedge", "key", "label", "column"].map((sort) => [`skip lost ${sort}`, -5.5]),
  ["skip content", -2.5],
  ["link", -2],
  ["link cover", 2],
]);
const [REACH, EPOCHS, CHECKPOINT] = [8, 3, ".cache/fit/folds.json"];
/** The shares of right readings that are also asked with a column taken away, in the reader's own words, and with the table's name hidden. */
const [LESS_A_COLUMN, REWORDED, NAMELESS] = [0.2, 0.05, 0.25];

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    rounds: { type: "string", default: "0.08,0.25,0.6,1" },
    wiki: { type: "string", default: "0.35" },
    resume: { type: "boolean" },
  },
});
const random = seededRandom("reader");
const all = random.shuffle(await loadExamples(positionals[0] ?? "../shared"));
const examples = all.filter((one) => !isWiki(one) || random.fraction() < Number(options.wiki));
const features = new Features();
const report = (text) => console.error(`${Math.round(process.uptime())} s: ${text}`);
const others = (fold, some) => some.filter((one) => one.fold !== fold);
const write = (path, value, indent) => writeFileSync(path, `${JSON.stringify(value, null, indent)}\n`);

const saved = options.resume && JSON.parse(readFileSync(CHECKPOINT, "utf8"));
let rankers = saved ? saved.rankers.map((entries) => new Map(entries)) : Array(FOLDS).fill(START);
let taggers = saved ? saved.taggers.map(networkFrom) : [];

function derivedFrom(example, reading) {
  const draw = random.fraction();
  if (draw < LESS_A_COLUMN) return withoutAColumn(example, reading, random);
  if (isWiki(example)) return [];
  if (draw < LESS_A_COLUMN + REWORDED) return [reworded(example, reading)];
  return draw < LESS_A_COLUMN + REWORDED + NAMELESS ? nameless(example, reading) : [];
}

/** Each question is read with models that were fitted without its fold, so its outcome is that of a stranger's question. */
async function readAll(queue, outcomes) {
  for (const [at, example] of queue.entries()) {
    const { fold } = example;
    const model = { tagger: taggers[fold], ranker: rankers[fold], confidence: [], reach: REACH };
    const reading = await readExample(example, model);
    await addToPools(example, reading, features);
    if (at % 1000 === 999) report(`read ${at + 1}`);
    if (!outcomes) continue;
    const outcome = await outcomeOf(example, reading, model);
    outcomes.push(summaryOf(outcome));
    if (outcome.isRight && !example.isDerived) queue.push(...derivedFrom(example, reading));
  }
}

const outcomes = [];
let [judged, lessons] = [[], []];
const rounds = options.rounds.split(",").map(Number);
for (const [round, share] of rounds.entries()) {
  const queue = examples.slice(0, share * examples.length);
  await readAll(queue, round === rounds.length - 1 && outcomes);
  report(
    `read ${queue.length} questions, and reached a right answer to ${queue.filter((one) => one.isReached).length}`,
  );
  const pooled = [...new Set([...examples, ...queue])].filter(({ pools }) => pools);
  lessons = pooled.flatMap(({ lesson }) => lesson ?? []);
  taggers = rankers.map((_, fold) => fitTagger(others(fold, lessons), taggers[fold], EPOCHS, random));
  report("fitted the taggers");
  judged = pooled.flatMap((one) => labelled(features, one, taggers[one.fold]));
  rankers = rankers.map((ranker, fold) => fitRanker(features, others(fold, judged), START, ranker));
  report("fitted the rankers");
  write(CHECKPOINT, { rankers: rankers.map((ranker) => [...ranker]), taggers: taggers.map(stored) });
}

const answerable = outcomes.filter(({ isAnswerable }) => isAnswerable);
const treesFor = (some) => fitTrees(some, random);
for (let fold = 0; fold < FOLDS; fold++) {
  const trees = treesFor(answerable.filter(({ example }) => example.fold !== fold));
  for (const one of answerable)
    if (one.example.fold === fold) one.confidence = confidenceIn(one.signs, one.isTossUp, trees);
}
const threshold = thresholdFor(outcomes);
report(`held out, at a threshold of ${threshold}:`);
console.table(scoresOf(outcomes, threshold));
writeFileSync(".cache/fit/held-out.jsonl", outcomes.map((one) => lineOf(one, threshold)).join(""));

const mean = new Map();
for (const ranker of rankers)
  for (const [name, weight] of ranker) mean.set(name, (mean.get(name) ?? 0) + weight / FOLDS);
const weights = [...fitRanker(features, judged, START, mean)].sort(([a], [b]) => (a < b ? -1 : 1));
write("assets/reader/weights.json", Object.fromEntries(weights), 1);
write("assets/reader/tagger.json", stored(fitTagger(lessons, taggers[0], EPOCHS, random)));
write("assets/reader/confidence.json", { threshold, trees: treesFor(answerable) });
report(`wrote ${weights.length} weights`);
