import { distance } from "fastest-levenshtein";
import { lookUp } from "./dictionary.ts";

/** Whether a plain word that no dictionary has is a slip of the keyboard for another. Both are in lower case. */
export function isSlip(typed: string, word: string): boolean {
  if (typed.length < 4 || word.length < 4 || typed[0] !== word[0] || Math.abs(typed.length - word.length) > 2)
    return false;
  const edits = distance(typed, word);
  const isSwap = edits === 2 && [...typed].sort().join() === [...word].sort().join();
  if (edits === 0 || (edits > (typed.length > 9 ? 2 : 1) && !isSwap)) return false;
  // Chemical names that differ in one letter, such as ethene and ethane, are different things.
  const endings = [typed, word].map((one) => /(an|en|yn|id|it|at|in)es?$|(ol|al|yl)$/.exec(one)?.[0].slice(0, 2));
  if (endings[0] && endings[1] && endings[0] !== endings[1]) return false;
  return /^[a-z]+$/.test(typed + word) && !(lookUp(typed) && lookUp(word));
}

/** Whether some letters of each word, from its first, spell `short`: "wt", "hwt" for head weight, "thf". */
export function abbreviates(short: string, [word, ...rest]: readonly string[]): boolean {
  if (word === undefined || short === "") return word === undefined && short === "";
  if (short[0] !== word[0]) return false;
  for (let used = 1, at = 1; at > 0; at = word.indexOf(short.charAt(used++), at) + 1) {
    if (abbreviates(short.slice(used), rest)) return true;
    if (used === short.length) break;
  }
  return false;
}
