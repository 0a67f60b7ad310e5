import { requirePackage } from "../support/common-js.ts";

/** A mean with its 95% interval. */
export interface Estimate {
  value: number;
  low: number;
  high: number;
  /** Questions behind it. */
  n: number;
  /** Templates or tables behind it. */
  clusters: number;
}

/** Student's two-sided 95% point, widened by Bonferroni's rule where several comparisons share the risk. */
export function studentPoint(degrees: number, comparisons = 1): number {
  const { studentt }: { studentt: { inv(share: number, degrees: number): number } } = requirePackage("jstat");
  return studentt.inv(1 - 0.025 / comparisons, degrees);
}

/** The mean of values that come in clusters, such as the questions of one template, which succeed or fail together. */
export class ClusteredMean {
  #clusters = 0;
  #n = 0;
  #sum = 0;
  #sumSquared = 0;
  #sumByN = 0;
  #nSquared = 0;

  /** Takes in one whole cluster: the sum of its values, and how many they are. */
  addCluster(sum: number, n: number): void {
    if (n === 0) return;
    this.#clusters++;
    this.#n += n;
    this.#sum += sum;
    this.#sumSquared += sum * sum;
    this.#sumByN += sum * n;
    this.#nSquared += n * n;
  }

  /** For scores from 0 to 1: Wilson's interval at the sample size that the clustered variance implies. */
  proportion(): Estimate | undefined {
    if (this.#n === 0) return undefined;
    const value = this.#sum / this.#n;
    if (this.#clusters < 2) return this.#estimate(0, 1);
    const spread = value * (1 - value);
    // All right or all wrong shows nothing of the variance, so each cluster counts once.
    const size = spread === 0 ? this.#clusters : Math.min(this.#n, spread / this.#variance);
    const pull = studentPoint(this.#clusters - 1) ** 2 / size;
    const margin = Math.sqrt(pull * (spread + pull / 4));
    const [low, high] = [(value + pull / 2 - margin) / (1 + pull), (value + pull / 2 + margin) / (1 + pull)];
    return this.#estimate(value === 0 ? 0 : low, value === 1 ? 1 : high);
  }

  /** For paired differences from -1 to 1: Student's interval on the clustered standard error. */
  difference(comparisons = 1): Estimate | undefined {
    if (this.#n === 0) return undefined;
    if (this.#clusters < 2) return this.#estimate(-1, 1);
    const value = this.#sum / this.#n;
    if (this.#variance < 1e-15) {
      // Clusters that all agree still leave room for this share of unseen ones that do not.
      const unseen = 1 - (0.025 / comparisons) ** (1 / this.#clusters);
      return this.#estimate(value - unseen * (1 + value), value + unseen * (1 - value));
    }
    const margin = studentPoint(this.#clusters - 1, comparisons) * Math.sqrt(this.#variance);
    return this.#estimate(Math.max(-1, value - margin), Math.min(1, value + margin));
  }

  get #variance(): number {
    const mean = this.#sum / this.#n;
    const squares = Math.max(0, this.#sumSquared - 2 * mean * this.#sumByN + mean * mean * this.#nSquared);
    return (this.#clusters / (this.#clusters - 1)) * (squares / this.#n ** 2);
  }

  #estimate(low: number, high: number): Estimate {
    return { value: this.#sum / this.#n, low, high, n: this.#n, clusters: this.#clusters };
  }
}
