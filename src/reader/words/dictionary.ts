import { fileURLToPath } from "node:url";
import { SortedLines } from "../../catalog/sorted-lines.ts";
import { memoized } from "../../support/memo.ts";

/** What is known of an English word. `scripts/words/build.mjs` writes the file, which stays on disk. */
export interface Entry {
  /** A part of speech with its WordNet file, such as `n27` for substances, commonest first. `p` is a proper name. */
  kinds: string[];
  derived: string[];
  synonyms: string[];
  /** Of length 1. */
  vector?: Float32Array;
}

/** An ending, what it replaces, and the parts of speech that take it. */
const ENDINGS: [RegExp, string, string][] = [
  [/ies$/, "y", "nv"],
  [/s$/, "", "nvpu"],
  [/es$/, "", "nv"],
  [/ied$/, "y", "v"],
  [/(ed|ing)$/, "e", "v"],
  [/(ed|ing)$/, "", "v"],
  [/(.)\1(ed|ing)$/, "$1", "v"],
  [/(ier|iest)$/, "y", "a"],
  [/(er|est)$/, "", "a"],
  [/(er|est)$/, "e", "a"],
  [/(.)\1(er|est)$/, "$1", "a"],
];

let lines: SortedLines | undefined;

function entryAt(word: string): Entry | undefined {
  lines ??= new SortedLines(fileURLToPath(new URL("../../../assets/reader/words.tsv", import.meta.url)));
  const [line] = lines.session(() => lines?.startingWith(`${word}\t`, 1)) ?? [];
  if (!line) return undefined;
  const [, kinds, derived, synonyms, digits] = line.split("\t");
  const list = (text = ""): string[] => (text ? text.split(" ") : []);
  return {
    kinds: list(kinds),
    derived: list(derived),
    synonyms: list(synonyms),
    vector: digits ? vectorOf(digits) : undefined,
  };
}

const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

function vectorOf(digits: string): Float32Array {
  const vector = new Float32Array(digits.length);
  for (let at = 0; at < digits.length; at++) vector[at] = DIGITS.indexOf(digits.charAt(at)) - 32;
  const length = Math.sqrt(similarity(vector, vector));
  return vector.map((value) => value / length);
}

/** A lower-case word in any inflection. Its base form counts as derived from it. */
export const lookUp = memoized((word): Entry | undefined => {
  if (!/^[a-z]{2,30}$/.test(word)) return undefined;
  const own = entryAt(word);
  for (const [ending, replacement, parts] of ENDINGS) {
    const base = word.replace(ending, replacement);
    const entry = base !== word && base.length > 2 ? entryAt(base) : undefined;
    const kinds = entry?.kinds.filter((kind) => parts.includes(kind.charAt(0)));
    if (!entry || !kinds?.length) continue;
    // "Number" is no form of "numb".
    if (own && parts === "a" && word.endsWith("er") && own.kinds[0]?.startsWith("n")) continue;
    return {
      kinds: [...(word.endsWith("ed") ? kinds : []), ...(word.endsWith("s") ? [] : (own?.kinds ?? [])), ...kinds],
      derived: [base, ...entry.derived],
      synonyms: [...entry.synonyms, ...(own?.synonyms ?? [])],
      vector: own?.vector ?? entry.vector,
    };
  }
  return own;
});

export function similarity(a: Float32Array | undefined, b: Float32Array | undefined): number {
  if (!a || !b) return 0;
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += (a[at] as number) * (b[at] as number);
  return sum;
}
