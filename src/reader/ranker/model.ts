import { readFileSync } from "node:fs";
import type { Network } from "../tagger/network.ts";
import type { Weights } from "./features.ts";
import type { Tree } from "./trees.ts";

/** What `scripts/fit` learns from questions and their answers. */
export interface ReaderModel {
  /** Says what each word is there for. */
  tagger: Network;
  /** Orders the readings of a question. */
  ranker: Weights;
  /** Says how likely the first of them is to be right. */
  confidence: Tree[];
  /** The least confidence at which a question is answered. */
  threshold: number;
}

/** A network as its file holds it: each matrix is signed bytes in base 64, with the value of one step. */
interface StoredNetwork {
  clues: string[];
  labels: Record<string, string[]>;
  weights: Record<string, { step: number; bytes: string }>;
}

const mapped = <A, B>(record: Record<string, A>, change: (value: A) => B): Record<string, B> =>
  Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(value)]));
export const numbered = (names: string[]): Map<string, number> => new Map(names.map((name, at) => [name, at]));

export function networkFrom({ clues, labels, weights }: StoredNetwork): Network {
  const matrices = mapped(weights, ({ step, bytes }) => {
    const matrix = new Float32Array(new Int8Array(Buffer.from(bytes, "base64")));
    for (let at = 0; at < matrix.length; at++) matrix[at] = (matrix[at] as number) * step;
    return matrix;
  });
  return { clues: numbered(clues), labels: mapped(labels, numbered), weights: matrices } as Network;
}

let fitted: ReaderModel | undefined;

export function fittedModel(): ReaderModel {
  if (fitted) return fitted;
  const read = (name: string) =>
    JSON.parse(readFileSync(new URL(`../../../assets/reader/${name}.json`, import.meta.url), "utf8"));
  const { trees, threshold } = read("confidence");
  fitted = {
    tagger: networkFrom(read("tagger")),
    ranker: new Map(Object.entries(read("weights"))),
    confidence: trees,
    threshold,
  };
  return fitted;
}
