import { readFileSync } from "node:fs";
import type { Weights } from "./features.ts";

/** What `scripts/fit` learns from questions and their answers. */
export interface ReaderModel {
  /** Orders the readings of a question. */
  ranker: Weights;
  /** Says how likely the first of them is to be right. */
  confidence: Weights;
  /** The least confidence at which a question is answered. */
  threshold: number;
}

let fitted: ReaderModel | undefined;

export function fittedModel(): ReaderModel {
  if (fitted) return fitted;
  const file = JSON.parse(readFileSync(new URL("../../../assets/reader/weights.json", import.meta.url), "utf8"));
  const weights = (named: Record<string, number>): Weights => new Map(Object.entries(named));
  fitted = { ranker: weights(file.ranker), confidence: weights(file.confidence), threshold: file.threshold };
  return fitted;
}
