import { distance } from "fastest-levenshtein";
import { compositionKey } from "../notation/formula.ts";

export type Tally = [label: string, rows: number];

/** Endings that tell one compound from another. */
const CHEMICAL_ENDING = /(?:ane|ene|yne|ine|ate|ite|ide|ol|al|one|ose|ase|yl|ium)s?\b/;

/** Without case, spaces and joining marks, and with O for a zero among letters. Signs and decimal points still count. */
function skeletonOf(label: string): string {
  return label
    .replace(/(?<=[A-Za-z]\d?)0(?=\d?(?![\d.]))/g, (zero, at) =>
      /[a-z]\d?$|[A-Z]\d$/.test(label.slice(0, at)) || /^\d/.test(label.slice(at + 1)) ? "O" : zero,
    )
    .toLowerCase()
    .replace(/(?<!\d)[\s_/.,-]+(?=.)|[\s_/.,-]+(?=\D)/g, "")
    .replace(/(?<=\D)\.$/, "");
}

function areOtherCompounds(a: string, b: string): boolean {
  const [first, second] = [compositionKey(a), compositionKey(b)];
  return first !== undefined && second !== undefined && first !== second && a.toLowerCase() === b.toLowerCase();
}

/** One letter more, less or other, or two in each other's places, inside a long word. */
function isSlip(rare: string, usual: string): boolean {
  const words = [rare, usual].map((label) => label.toLowerCase().split(/[^\p{L}\p{N}]+/u));
  const [own = [], other = []] = words;
  const places = own.flatMap((word, at) => (word === other[at] ? [] : at));
  const [a = "", b = ""] = words.map((all) => all[places[0] ?? 0]);
  if (own.length !== other.length || places.length !== 1 || b.length < 6 || /\d/.test(a + b) || a[0] !== b[0])
    return false;
  if (CHEMICAL_ENDING.test(a) && CHEMICAL_ENDING.test(b) && a.slice(-4) !== b.slice(-4)) return false;
  if (compositionKey(rare) && compositionKey(usual)) return false;
  return distance(a, b) === 1 || (distance(a, b) === 2 && [...a].sort().join() === [...b].sort().join());
}

/** Pairs of a label and a commoner one that it may be meant for. `labels` come commonest first. */
export function nearLabels(labels: readonly Tally[]): [Tally, Tally][] {
  const usual = new Map<string, Tally>();
  const common = labels.filter(([, rows]) => rows > 1).slice(0, 200);
  return labels.flatMap((own): [Tally, Tally][] => {
    const [label, rows] = own;
    const twin = usual.get(skeletonOf(label));
    if (!twin) usual.set(skeletonOf(label), own);
    if (twin && !areOtherCompounds(label, twin[0])) return [[own, twin]];
    const meant = common.find(
      ([other, count]) => count >= 2 * rows && Math.abs(other.length - label.length) < 2 && isSlip(label, other),
    );
    return meant ? [[own, meant]] : [];
  });
}
