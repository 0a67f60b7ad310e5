// Boosted trees for whether the first reading is right. They learn what a sum cannot: that two small doubts make a large one.
import { passes, totalsOf } from "../../dist/reader/ranker/trees.js";

const [TREES, DEPTH, RATE, SMOOTHING] = [500, 4, 0.05, 5];
/** A test must hold for this many outcomes, and a feature is tested at no more than this many levels. */
const [LEAST_OUTCOMES, MOST_LEVELS] = [25, 16];
/** A feature that fewer tables than this have would be a rule for one table. */
const LEAST_TABLES = 5;
/** Each tree chooses among one of this many lots of the tests. */
const LOTS = 4;

/** Every test worth asking, with the outcomes that pass it. */
function testsFor(outcomes) {
  const totals = outcomes.map(({ signs }) => totalsOf(signs));
  const holders = new Map();
  totals.forEach((some, at) => {
    for (const [name, total] of some) if (total !== 0) (holders.get(name) ?? holders.set(name, []).get(name)).push(at);
  });
  return [...holders].flatMap(([name, rows]) => {
    if (rows.length < LEAST_OUTCOMES || new Set(rows.map((at) => outcomes[at].example.table)).size < LEAST_TABLES)
      return [];
    const values = rows.map((at) => totals[at].get(name)).sort((a, b) => a - b);
    const levels = Array.from(
      { length: MOST_LEVELS },
      (_, at) => values[Math.floor(((at + 0.5) * values.length) / MOST_LEVELS)],
    );
    return [...new Set(levels.map((level) => Number(level.toPrecision(2))))]
      .map((level) => ({
        test: [name, level],
        rows: Int32Array.from(rows.filter((at) => passes(totals[at], [name, level]))),
      }))
      .filter(({ rows }) => rows.length >= LEAST_OUTCOMES);
  });
}

export function fitTrees(outcomes, random) {
  const tests = testsFor(outcomes);
  const [scores, slopes, curves] = [0, 0, 0].map(() => new Float64Array(outcomes.length));
  const everyRow = Int32Array.from(outcomes.keys());
  const leafOf = new Uint8Array(outcomes.length);
  /** The slope and the curvature that some rows bring to each leaf, in turn. */
  const sumsOf = (rows) => {
    const sums = new Float64Array(2 << DEPTH);
    for (let at = 0; at < rows.length; at++) {
      sums[2 * leafOf[rows[at]]] += slopes[rows[at]];
      sums[2 * leafOf[rows[at]] + 1] += curves[rows[at]];
    }
    return sums;
  };
  const worth = (slope, curve) => (slope * slope) / (curve + SMOOTHING);
  return Array.from({ length: TREES }, () => {
    outcomes.forEach(({ isRight, example: { weight } }, at) => {
      const belief = 1 / (1 + Math.exp(-scores[at]));
      slopes[at] = weight * (Number(isRight) - belief);
      curves[at] = weight * belief * (1 - belief);
    });
    const lot = random.shuffle(tests).slice(0, tests.length / LOTS);
    leafOf.fill(0);
    const chosen = Array.from({ length: DEPTH }, (_, level) => {
      const all = sumsOf(everyRow);
      let [best, most] = [lot[0], 0];
      for (const one of lot) {
        const sums = sumsOf(one.rows);
        let gain = 0;
        for (let at = 0; at < 2 << level; at += 2)
          gain += worth(sums[at], sums[at + 1]) + worth(all[at] - sums[at], all[at + 1] - sums[at + 1]);
        if (gain > most) [best, most] = [one, gain];
      }
      for (const row of everyRow) leafOf[row] *= 2;
      for (const row of best.rows) leafOf[row]++;
      return best.test;
    });
    const sums = sumsOf(everyRow);
    const leaves = Array.from({ length: 1 << DEPTH }, (_, leaf) =>
      Number(((RATE * sums[2 * leaf]) / (sums[2 * leaf + 1] + SMOOTHING)).toFixed(3)),
    );
    for (const row of everyRow) scores[row] += leaves[leafOf[row]];
    return { tests: chosen, leaves };
  });
}
