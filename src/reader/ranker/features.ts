/** A name alone counts once. Anything false is no feature, which keeps lists of them short to write. */
export type Feature = string | readonly [name: string, value: number] | false | undefined;
export type Weights = ReadonlyMap<string, number>;

/** The one scoring function. */
export function scoreOf(weights: Weights, features: readonly Feature[]): number {
  let score = 0;
  for (const feature of features) {
    if (typeof feature === "string") score += weights.get(feature) ?? 0;
    else if (feature && feature[1] !== 0) score += (weights.get(feature[0]) ?? 0) * feature[1];
  }
  return score;
}

/** Which of some rising thresholds a value reaches, so that a linear model can bend. */
export function band(value: number, ...edges: number[]): number {
  return edges.filter((edge) => value >= edge).length;
}
