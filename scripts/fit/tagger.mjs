// Fits one of the tagger's networks to the tags of right readings, by Adam.
import { numbered } from "../../dist/reader/ranker/model.js";
import { RARE } from "../../dist/reader/tagger/judge.js";
import {
  beliefsOf,
  CONTEXT_SIZE,
  HEADS,
  passOver,
  STATE_SIZE,
  STEP_SIZE,
  WORD_SIZE,
} from "../../dist/reader/tagger/network.js";

const [BATCH, RATE, DECAY] = [16, 0.012, 0.03];
/** A clue or a label that fewer tables than this have would be a rule for one table. */
const LEAST_TABLES = 4;
/** How often a clue is hidden, and how often all that the table knows of a word is. */
const [HIDDEN_CLUES, HIDDEN_LINKS] = [0.15, 0.1];

function common(lessons, namesOf) {
  const tables = new Map();
  for (const lesson of lessons)
    for (const name of namesOf(lesson)) tables.set(name, (tables.get(name) ?? new Set()).add(lesson.table));
  return [...tables.keys()].filter((name) => tables.get(name).size >= LEAST_TABLES).sort();
}

/** A network for these lessons, with what `earlier` has learnt of their clues and labels. */
function networkFor(lessons, earlier, random) {
  const noise = (size, scale) => Float32Array.from({ length: size }, () => scale * (2 * random.fraction() - 1));
  const rows = (names, width, scale, oldNames, old) => {
    const matrix = noise(names.size * width, scale);
    for (const [name, row] of oldNames ?? [])
      if (names.has(name)) matrix.set(old.subarray(row * width, (row + 1) * width), names.get(name) * width);
    return matrix;
  };
  const clues = numbered(
    common(lessons, ({ clues }) => clues.flatMap(({ ofWord, ofTable }) => [...ofWord, ...ofTable])),
  );
  const weights = { clues: rows(clues, WORD_SIZE, 0.1, earlier?.clues, earlier?.weights.clues) };
  for (const way of ["forwards", "backwards"])
    weights[way] = earlier?.weights[way].slice() ?? noise(2 * STATE_SIZE * STEP_SIZE, 0.2);
  const labels = {};
  for (const head of HEADS) {
    labels[head] = numbered([
      RARE,
      ...common(lessons, ({ tags }) => tags.flatMap((tag) => (tag[0] === head ? tag[2] : []))),
    ]);
    weights[head] = rows(labels[head], CONTEXT_SIZE, 0.05, earlier?.labels[head], earlier?.weights[head]);
  }
  return { clues, labels, weights };
}

/** Takes the slopes of a product's results back to its matrix and its vector. */
function backThrough(matrix, matrixSlopes, vector, vectorSlopes, resultSlopes) {
  const size = vector.length;
  for (let row = 0; row < resultSlopes.length; row++) {
    const slope = resultSlopes[row];
    if (Math.abs(slope) < 2e-3) continue;
    for (let column = 0, at = row * size; column < size; column++, at++) {
      matrixSlopes[at] += slope * vector[column];
      vectorSlopes[column] += slope * matrix[at];
    }
  }
}

function backThroughSteps(matrix, matrixSlopes, steps, contextSlopes, offset) {
  const [carried, gateSlopes] = [new Float32Array(STEP_SIZE), new Float32Array(2 * STATE_SIZE)];
  for (let at = steps.length - 1; at >= 0; at--) {
    const { input, gates } = steps[at];
    for (let cell = 0; cell < STATE_SIZE; cell++) {
      const [kept, proposed, before] = [gates[cell], gates[STATE_SIZE + cell], 1 + WORD_SIZE + cell];
      const slope = contextSlopes[at][offset + cell] + carried[before];
      gateSlopes[cell] = slope * (input[before] - proposed) * kept * (1 - kept);
      gateSlopes[STATE_SIZE + cell] = slope * (1 - kept) * (1 - proposed * proposed);
      carried[before] = slope * kept;
    }
    backThrough(matrix, matrixSlopes, input, carried.fill(0, 0, 1 + WORD_SIZE), gateSlopes);
    for (let cell = 1; cell <= WORD_SIZE; cell++) contextSlopes[at][cell] += carried[cell];
  }
}

function addSlopes(network, slopes, { tags, weight }, words) {
  const { weights, labels } = network;
  const { contexts, whole, forwards, backwards } = passOver(network, words);
  const contextSlopes = contexts.map(() => new Float32Array(CONTEXT_SIZE));
  const wholeSlopes = new Float32Array(CONTEXT_SIZE);
  for (const [head, at, label] of tags) {
    const context = contexts[at] ?? whole;
    const errors = beliefsOf(network, head, context);
    for (let row = 0; row < errors.length; row++) errors[row] = weight * Math.exp(errors[row]);
    errors[labels[head].get(label) ?? labels[head].get(RARE)] -= weight;
    backThrough(weights[head], slopes[head], context, contextSlopes[at] ?? wholeSlopes, errors);
  }
  for (const own of contextSlopes)
    for (let at = 0; at < CONTEXT_SIZE; at++) own[at] += wholeSlopes[at] / contexts.length;
  backThroughSteps(weights.forwards, slopes.forwards, forwards, contextSlopes, 1 + WORD_SIZE);
  backThroughSteps(weights.backwards, slopes.backwards, backwards, contextSlopes.toReversed(), STEP_SIZE);
  words.forEach((rows, word) => {
    for (const row of rows)
      for (let at = 0; at < WORD_SIZE; at++) slopes.clues[row * WORD_SIZE + at] += contextSlopes[word][1 + at];
  });
}

/** A lesson is `{ clues, tags, table, weight }`. */
export function fitTagger(lessons, earlier, epochs, random) {
  const network = networkFor(lessons, earlier, random);
  const zeros = () =>
    Object.fromEntries(Object.entries(network.weights).map(([name, { length }]) => [name, new Float32Array(length)]));
  const [slopes, means, squares] = [zeros(), zeros(), zeros()];
  // Seeded draws are slow, and a long cycle of them hides as well as fresh ones would.
  const draws = Array.from({ length: 100_003 }, () => random.fraction());
  let drawn = 0;
  const isHidden = (share) => draws[drawn++ % draws.length] < share;
  const shown = ({ ofWord, ofTable }) =>
    (isHidden(HIDDEN_LINKS) ? ofWord : ofWord.concat(ofTable))
      .map((clue) => network.clues.get(clue))
      .filter((row) => row !== undefined && !isHidden(HIDDEN_CLUES));
  const queue = Array.from({ length: epochs }, () => random.shuffle(lessons)).flat();
  for (let start = 0, step = 1; start < queue.length; start += BATCH, step++) {
    for (const lesson of queue.slice(start, start + BATCH)) addSlopes(network, slopes, lesson, lesson.clues.map(shown));
    const rate = RATE * Math.min(step / 30, 1 - start / queue.length);
    const scale = (rate * Math.sqrt(1 - 0.99 ** step)) / (1 - 0.9 ** step);
    for (const [name, weights] of Object.entries(network.weights)) {
      const [slope, mean, square] = [slopes[name], means[name], squares[name]];
      for (let at = 0; at < weights.length; at++) {
        mean[at] += 0.1 * (slope[at] - mean[at]);
        square[at] += 0.01 * (slope[at] * slope[at] - square[at]);
        weights[at] -= (scale * mean[at]) / (Math.sqrt(square[at]) + 0.05) + rate * DECAY * weights[at];
      }
      slope.fill(0);
    }
  }
  return network;
}

/** The form that `networkFrom` reads. */
export function stored({ clues, labels, weights }) {
  const bytesOf = (matrix) => {
    const step = matrix.reduce((most, value) => Math.max(most, Math.abs(value)), 1e-6) / 127;
    const bytes = Int8Array.from(matrix, (value) => Math.round(value / step));
    return { step: Number(step.toPrecision(5)), bytes: Buffer.from(bytes.buffer).toString("base64") };
  };
  return {
    clues: [...clues.keys()],
    labels: Object.fromEntries(HEADS.map((head) => [head, [...labels[head].keys()]])),
    weights: Object.fromEntries(Object.entries(weights).map(([name, matrix]) => [name, bytesOf(matrix)])),
  };
}
