// A message gives its remedy in words that hold for every front end, and then the command line's way as a hint:
// `Skip that row (--skip-rows 7).` The hint is part of the text, since notes are stored with their table.
import { shellWord } from "./words.ts";

const HINT = / \((?:--[a-z]|catatqa )(?:'[^']*'|\\'|[^'()\\])*\)/g;

/** An option or a whole command in brackets, quoted for a shell. */
export function hint(start: `--${string}` | `catatqa ${string}`, ...words: (string | number)[]): string {
  return `(${[start, ...words.map((word) => shellWord(String(word)))].join(" ")})`;
}

/** A message for a front end that has controls of its own. */
export function withoutHints(message: string): string {
  return message.replace(HINT, "");
}
