// The readings that a question has had in any round, with their grades.
import { beliefFeatures, judgeOf } from "../../dist/reader/tagger/judge.js";

const known = new Map();
/** One copy of each clue and tag serves all the pools. */
const shared = (key, value = key) => known.get(key) ?? known.set(key, value).get(key);
const isTaggers = (feature) => feature?.[0]?.startsWith("tagger ");

export const sharedClues = (clues) =>
  clues.map(({ ofWord, ofTable }) => ({
    ofWord: ofWord.map((clue) => shared(clue)),
    ofTable: ofTable.map((clue) => shared(clue)),
  }));
export const sharedTags = (tags) => tags.map((tag) => shared(tag.join("\t"), tag));

export class Pool {
  entries = [];
  seen = new Set();

  constructor(table) {
    this.table = table;
  }

  /** The tagger's features are left out, since each round has another tagger. */
  add(features, { own, tags, clues, grade }) {
    const lasting = own.filter((feature) => !isTaggers(feature));
    this.base ??= features.vector(lasting, this.table);
    const vector = features.vector(lasting, this.table, this.base);
    const signature = vector.ids.reduce((sum, id, at) => sum + Math.sin(id) * vector.values[at], grade).toFixed(5);
    if (this.seen.has(signature)) return;
    this.seen.add(signature);
    this.entries.push({ vector, tags: sharedTags(tags), clues, grade });
  }
}

/** What the ranker learns from: the readings of each of a question's pools, as a tagger judges them, and which are best. */
export function labelled(features, { pools, weight, fold }, tagger) {
  const judges = new Map();
  const beliefs = ({ clues, tags }) => {
    if (!judges.has(clues)) judges.set(clues, judgeOf(tagger, clues));
    return beliefFeatures(judges.get(clues), tags);
  };
  return pools.map(({ entries, table }, at) => {
    const best = Math.max(1, ...entries.map(({ grade }) => grade));
    const vectors = entries.map((entry) => {
      const [own, more] = [entry.vector, features.vector(beliefs(entry), table)];
      const joined = (Kind, name) => {
        const all = new Kind(own[name].length + more[name].length);
        all.set(own[name]);
        all.set(more[name], own[name].length);
        return all;
      };
      return { ids: joined(Int32Array, "ids"), values: joined(Float32Array, "values") };
    });
    return {
      fold,
      weight: at === 0 ? weight : weight / 3,
      vectors,
      labels: entries.map(({ grade }) => grade === best),
    };
  });
}
