import { createHash } from "node:crypto";
import { unsafeUniformIntDistribution, xoroshiro128plus } from "pure-rand";

export interface Random {
  /** A whole number from 0 up to, and not including, `below`. */
  int(below: number): number;
  /** A number from 0 up to, and not including, 1. */
  fraction(): number;
  pick<T>(items: readonly T[]): T;
  shuffle<T>(items: readonly T[]): T[];
}

/** The same seed parts give the same stream on every machine, and other parts give an unrelated one. */
export function seededRandom(...seed: (string | number)[]): Random {
  const generator = xoroshiro128plus(createHash("sha256").update(JSON.stringify(seed)).digest().readInt32LE());
  generator.unsafeJump?.();
  const int = (below: number): number => unsafeUniformIntDistribution(0, below - 1, generator);
  return {
    int,
    fraction: () => int(2 ** 32) / 2 ** 32,
    pick<T>(items: readonly T[]): T {
      if (items.length === 0) throw new RangeError("Cannot pick from an empty list");
      return items[int(items.length)] as T;
    },
    shuffle<T>(items: readonly T[]): T[] {
      const shuffled = [...items];
      for (let last = shuffled.length - 1; last > 0; last--) {
        const other = int(last + 1);
        [shuffled[last], shuffled[other]] = [shuffled[other] as T, shuffled[last] as T];
      }
      return shuffled;
    },
  };
}
