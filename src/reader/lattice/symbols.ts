import { memoizedFor } from "../../support/memo.ts";
import { columnWordsOf } from "../lexicon/column-words.ts";
import type { Field } from "../lexicon/fields.ts";
import type { Lexicon } from "../lexicon/lexicon.ts";
import { namedSubstanceAt } from "../mentions/substances.ts";
import { indicesOf, stemOf, type Token } from "../mentions/tokens.ts";
import { SYMBOLS } from "../vocabulary/synonyms.ts";
import { abbreviates } from "../words/spelling.ts";
import type { Match } from "./runs.ts";

const lettersByStem = new Map(SYMBOLS.map(([quantity = "", ...letters]) => [stemOf(quantity), letters]));
const LONGEST_PHRASE = 4;

/** Headers that may be a letter with a subscript, as Tb, ΔHf°, R_ct and Vmicro are. */
const symbolsOf = memoizedFor(({ fields }: Lexicon): { field: Field; letter: string; subscript: string }[] =>
  fields.flatMap((field) => {
    const [, letter, subscript] =
      /^[Δδd]?(\p{Lu}|[kdrtj])[_ ]?([a-z]{1,6}|[A-Z][A-Za-z\d]{1,4})(?:°|0|298)?(?:$|_)/u.exec(
        columnWordsOf(field.column).bareName,
      ) ?? [];
    return letter && subscript && field.names.length === 1 && field.column.type === "number"
      ? { field, letter, subscript }
      : [];
  }),
);

/** "Critical pressure" and "enthalpy of formation": one word gives the letter, and the others the subscript. */
export function symbolMatches(tokens: readonly Token[], lexicon: Lexicon): [Field, Match][] {
  return tokens.flatMap(({ lower }, head) => {
    const letters = lettersByStem.get(stemOf(lower));
    const symbols = letters ? symbolsOf(lexicon).filter(({ letter }) => letters.includes(letter)) : [];
    const spans =
      symbols.length === 0
        ? []
        : indicesOf({ from: 1, to: LONGEST_PHRASE }).flatMap((length) => [
            { from: head - length, to: head + 1 },
            ...(tokens[head + 1]?.lower === "of" ? [{ from: head, to: head + 2 + length }] : []),
          ]);
    return spans.flatMap((span) => {
      const positions = indicesOf(span).filter((at) => !/^(-|of)$/.test(tokens[at]?.lower ?? ""));
      const others = positions.filter((at) => at !== head).map((at) => tokens[at]);
      if (others.length === 0 || !others.every((token) => token?.kind === "content" || token?.kind === "filler"))
        return [];
      const words = others.map((token) => token?.lower ?? "").filter((word) => word !== "point");
      const named = namedSubstanceAt(tokens, span.from);
      const substance =
        named && words.filter((word) => word !== "partial").length === named.to - span.from && named.formula;
      return symbols
        .filter(({ subscript }) => abbreviates(subscript, words) || subscript === substance)
        .map(({ field }): [Field, Match] => [
          field,
          {
            tokens: positions,
            terms: field.nameWords.map(({ term }) => term),
            quality: 0.85,
            how: "symbol",
            quotes: 0,
          },
        ]);
    });
  });
}
