import type { Token } from "../mentions/tokens.ts";
import type { Category, Meanings } from "./meanings.ts";
import { type Built, type Rule, rule } from "./rule.ts";

const joinerBefore = (tokens: readonly Token[], from: number): string =>
  tokens.slice(Math.max(0, from - 3), from).findLast(({ lower }) => /^(and|with|but|or|,)$/.test(lower))?.lower ?? "";

/** One rule joins two phrases of any category that says how. */
export function coordination<C extends Category>(
  category: C,
  join: (
    joiner: "and" | "or",
    left: Meanings[C],
    right: Meanings[C],
    /** A comma stands before "or", and ends no list. */
    isSetOff: boolean,
  ) => Built<Meanings[C]>[] | Built<Meanings[C]> | false,
): Rule {
  return rule(`${category} joined`, category, [category, "joiner", category], 2, ({ tokens }, left, cue, right) => {
    const isOr = cue.meaning.name === "or";
    const isSetOff =
      isOr && tokens[cue.from - 1]?.text === "," && /^(and|with|but)$/.test(joinerBefore(tokens, left.from));
    return join(isOr ? "or" : "and", left.meaning, right.meaning, isSetOff);
  });
}
