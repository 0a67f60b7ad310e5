// Fits the ranker: a softmax over each question's readings.

import { totalsOf } from "../../dist/reader/ranker/trees.js";
import { minimize } from "./minimize.mjs";

/** A feature that fewer tables than this have would be a rule for one table. */
const LEAST_TABLES = 3;
const [ITERATIONS, MARGIN] = [30, 0.5];

export class Features {
  ids = new Map();
  #tables = [];

  /** Features as sorted ids and values, less those of `base`. */
  vector(features, table, base = { ids: [], values: [] }) {
    const totals = new Map();
    for (const [name, total] of totalsOf(features))
      totals.set(this.ids.get(name) ?? this.ids.set(name, this.ids.size).size - 1, total);
    for (let at = 0; at < base.ids.length; at++)
      totals.set(base.ids[at], (totals.get(base.ids[at]) ?? 0) - base.values[at]);
    const [ids, values] = [[], []];
    totals.forEach((value, id) => {
      if (Math.abs(value) < 1e-5) return;
      this.#tables[id] ??= [];
      if (this.#tables[id].length < LEAST_TABLES && !this.#tables[id].includes(table)) this.#tables[id].push(table);
      ids.push(id);
      values.push(value);
    });
    return { ids: new Int32Array(ids), values: new Float32Array(values) };
  }

  isGeneral(id) {
    return this.#tables[id]?.length >= LEAST_TABLES;
  }
}

const dot = (weights, { ids, values }) => {
  let sum = 0;
  for (let at = 0; at < ids.length; at++) sum += weights[ids[at]] * values[at];
  return sum;
};

const isAboutWords = (name) => /"| (after|before|by|over|under) /.test(name) && !/ (column \w+|of \w+)$/.test(name);
const penaltyOf = (name) => (name.startsWith("skip lost") ? 30 : isAboutWords(name) ? 3.5 : 2.5);

/** A question's loss. It also turns the scores of its readings into slopes. */
function lossOf({ labels }, scores) {
  let [top, topRight, total, totalRight] = [-Infinity, -Infinity, 0, 0];
  for (let at = 0; at < scores.length; at++) {
    // A wrong reading must lose by a margin, which leaves room for those that the pool has not met.
    if (labels[at]) topRight = Math.max(topRight, scores[at]);
    else scores[at] += MARGIN;
    top = Math.max(top, scores[at]);
  }
  for (let at = 0; at < scores.length; at++) {
    total += Math.exp(scores[at] - top);
    if (labels[at]) totalRight += Math.exp(scores[at] - topRight);
  }
  for (let at = 0; at < scores.length; at++)
    scores[at] = Math.exp(scores[at] - top) / total - (labels[at] ? Math.exp(scores[at] - topRight) / totalRight : 0);
  return top + Math.log(total) - topRight - Math.log(totalRight);
}

/** Raises the belief in each question's right readings, whichever of them it is. Each weight is drawn towards `prior`. */
export function fitRanker(features, pools, prior, from = prior) {
  const items = pools.filter(({ labels }) => labels.includes(true) && labels.includes(false));
  const names = [...features.ids.keys()];
  const centre = Float64Array.from(names, (name) => prior.get(name) ?? 0);
  const penalties = Float64Array.from(names, (name, id) => (features.isGeneral(id) ? penaltyOf(name) : 0));
  // Common features are scaled down, so that all converge together.
  const scales = penalties.slice();
  for (const { vectors, weight } of items)
    for (const { ids } of vectors) for (const id of ids) scales[id] += (0.1 * weight) / vectors.length;
  for (let id = 0; id < names.length; id++) scales[id] = penalties[id] > 0 ? 1 / Math.sqrt(scales[id]) : 0;
  const weightsAt = (point) => centre.map((middle, id) => middle + scales[id] * point[id]);

  const loss = (point, gradient) => {
    const weights = weightsAt(point);
    let total = 0;
    for (const item of items) {
      const slopes = item.vectors.map((vector) => dot(weights, vector));
      total += item.weight * lossOf(item, slopes);
      slopes.forEach((slope, at) => {
        const { ids, values } = item.vectors[at];
        if (Math.abs(slope) > 1e-5)
          for (let one = 0; one < ids.length; one++) gradient[ids[one]] += item.weight * slope * values[one];
      });
    }
    for (let id = 0; id < names.length; id++) {
      const away = weights[id] - centre[id];
      total += (penalties[id] * away * away) / 2;
      gradient[id] = (gradient[id] + penalties[id] * away) * scales[id];
    }
    return total;
  };
  const start = Float64Array.from(names, (name, id) =>
    scales[id] > 0 ? ((from.get(name) ?? centre[id]) - centre[id]) / scales[id] : 0,
  );
  const weights = weightsAt(minimize(loss, start, ITERATIONS));
  const fitted = names.map((name, id) => [name, Math.round(100 * weights[id]) / 100]);
  return new Map([...new Map([...prior, ...fitted])].filter(([, weight]) => Math.abs(weight) >= 0.02));
}
