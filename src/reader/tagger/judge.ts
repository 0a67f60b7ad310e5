import type { Feature } from "../ranker/features.ts";
import type { Clues } from "./clues.ts";
import { beliefsOf, type Network, passOver } from "./network.ts";
import { SKIPPED, type Tag } from "./tags.ts";

/** The logarithm of the tagger's belief in a tag. */
export type Judge = (tag: Tag) => number;

/** No tag is ruled out: the grammar may know better. */
const LEAST_BELIEF = -9;

/** Several networks, fitted apart, judge together. With none, every tag is as good as any other. */
export function judgeOf(networks: readonly Network[], clues: readonly Clues[]): Judge {
  const judges = networks.map((network): Judge => {
    const rowsOf = ({ ofWord, ofTable }: Clues): number[] =>
      ofWord.concat(ofTable).flatMap((clue) => network.clues.get(clue) ?? []);
    const { contexts, whole } = passOver(network, clues.map(rowsOf));
    const known = { role: [] as Float32Array[], use: [] as Float32Array[], shape: [] as Float32Array[] };
    return ([head, at, label]) => {
      known[head][at + 1] ??= beliefsOf(network, head, contexts[at] ?? whole);
      const { labels } = network;
      const row = labels[head].get(label) ?? labels[head].get(RARE) ?? -1;
      return Math.max(LEAST_BELIEF, known[head][at + 1]?.[row] ?? LEAST_BELIEF);
    };
  });
  return (tag) => judges.reduce((sum, judge) => sum + judge(tag) / judges.length, 0);
}

/** Stands for each label that was too rare to be learnt. */
export const RARE = "rare";

/** Mild doubt and outright disbelief are separate features, so that the ranker can weigh them apart. */
export function beliefFeatures(judge: Judge, tags: readonly Tag[]): Feature[] {
  return tags.flatMap((tag): Feature[] => {
    const [belief, name] = [judge(tag), tag[2] === SKIPPED ? "skip" : tag[0]];
    return [[`tagger doubts ${name}`, Math.max(-2, belief)], belief < -2 && [`tagger denies ${name}`, belief + 2]];
  });
}
