import type { Category, Meanings } from "./meanings.ts";
import { type Built, type Rule, rule } from "./rule.ts";

/** One rule joins two phrases of any category that says how. */
export function coordination<C extends Category>(
  category: C,
  join: (
    joiner: "and" | "or",
    left: Meanings[C],
    right: Meanings[C],
  ) => Built<Meanings[C]>[] | Built<Meanings[C]> | false,
): Rule {
  return rule(`${category} joined`, category, [category, "joiner", category], 2, (_, left, cue, right) =>
    join(cue.meaning.name === "or" ? "or" : "and", left.meaning, right.meaning),
  );
}
