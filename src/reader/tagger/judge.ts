import type { Feature } from "../ranker/features.ts";
import type { Clues } from "./clues.ts";
import { beliefsOf, type Network, passOver } from "./network.ts";
import { SKIPPED, type Tag } from "./tags.ts";

/** The logarithm of the tagger's belief in a tag. */
export type Judge = (tag: Tag) => number;

/** No tag is ruled out: the grammar may know better. */
const LEAST_BELIEF = -9;

/** With no network, every tag is as good as any other. */
export function judgeOf(network: Network | undefined, clues: readonly Clues[]): Judge {
  if (!network) return () => 0;
  const rowsOf = ({ ofWord, ofTable }: Clues): number[] =>
    ofWord.concat(ofTable).flatMap((clue) => network.clues.get(clue) ?? []);
  const { contexts, whole } = passOver(network, clues.map(rowsOf));
  const known = { role: [] as Float32Array[], use: [] as Float32Array[], shape: [] as Float32Array[] };
  return ([head, at, label]) => {
    known[head][at + 1] ??= beliefsOf(network, head, contexts[at] ?? whole);
    const row = network.labels[head].get(label) ?? network.labels[head].get(RARE) ?? -1;
    return Math.max(LEAST_BELIEF, known[head][at + 1]?.[row] ?? LEAST_BELIEF);
  };
}

/** Stands for each label that was too rare to be learnt. */
export const RARE = "rare";

const namesFor = (sort: string) => ({ doubts: `tagger doubts ${sort}`, denies: `tagger denies ${sort}` });
const NAMES = { skip: namesFor("skip"), role: namesFor("role"), use: namesFor("use"), shape: namesFor("shape") };

/** Mild doubt and outright disbelief are separate features, so that the ranker can weigh them apart. */
export function beliefFeatures(judge: Judge, tags: readonly Tag[]): Feature[] {
  const features: Feature[] = [];
  for (const tag of tags) {
    const [belief, { doubts, denies }] = [judge(tag), NAMES[tag[2] === SKIPPED ? "skip" : tag[0]]];
    features.push([doubts, Math.max(-2, belief)]);
    if (belief < -2) features.push([denies, belief + 2]);
  }
  return features;
}
