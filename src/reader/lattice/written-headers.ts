import { memoizedFor } from "../../support/memo.ts";
import { columnWordsOf } from "../lexicon/column-words.ts";
import { type Field, foldedName } from "../lexicon/fields.ts";
import type { Lexicon } from "../lexicon/lexicon.ts";
import type { Mentions } from "../mentions/mentions.ts";
import { indicesOf } from "../mentions/tokens.ts";
import type { Match } from "./runs.ts";

const piecesOf = (text: string): string => String(text.match(/\p{L}+|\d+/gu)?.sort());

/** A code may have its pieces in another order, as 87Sr/86Sr has those of Sr87Sr86. */
export function reorderedCodes({ text, tokens }: Mentions, { fields }: Lexicon): [Field, Match][] {
  return [...text.matchAll(/[\p{L}\d/]*\d\p{L}[\p{L}\d/]*/gu)].flatMap(({ 0: code, index }) => {
    const inside = [...tokens.keys()].filter(
      (at) => (tokens[at]?.start ?? 0) >= index && (tokens[at]?.end ?? 0) <= index + code.length,
    );
    const pieces = piecesOf(code);
    return fields
      .filter(
        ({ column, header }) =>
          header !== "" && inside.length > 1 && piecesOf(columnWordsOf(column).bareName) === pieces,
      )
      .map((field): [Field, Match] => [
        field,
        { tokens: inside, terms: field.nameWords.map(({ term }) => term), quality: 1, how: "same", quotes: 1 },
      ]);
  });
}

const LONGEST_CODE = 8;
const squeezed = (text: string): string => text.toLowerCase().replace(/[^\p{L}\d]/gu, "");
const codesOf = memoizedFor(({ fields }: Lexicon): Map<string, Field> => {
  const codes = fields.map((field) => [squeezed(columnWordsOf(field.column).bareName), field] as const);
  const isAlone = (code: string): boolean => codes.filter(([other]) => other === code).length === 1;
  return new Map(codes.filter(([code, { header }]) => header !== "" && /\p{L}\d+\p{L}/u.test(code) && isAlone(code)));
});

/** A code may be written with more marks than its header has, as Fe3+/Fe2+ is for Fe3Fe2. */
export function spacedCodes({ tokens }: Mentions, lexicon: Lexicon): [Field, Match][] {
  const codes = codesOf(lexicon);
  const found: [Field, Match][] = [];
  for (let from = 0; from < tokens.length && codes.size > 0; from++) {
    let code = squeezed(tokens[from]?.text ?? "");
    for (let to = from + 2; code !== "" && to <= Math.min(tokens.length, from + LONGEST_CODE); to++) {
      code += squeezed(tokens[to - 1]?.text ?? "");
      const field = tokens[to - 1]?.kind === "mark" ? undefined : codes.get(code);
      const terms = field?.nameWords.map(({ term }) => term) ?? [];
      if (field) found.push([field, { tokens: indicesOf({ from, to }), terms, quality: 1, how: "same", quotes: 1 }]);
    }
  }
  return found;
}

export function quotedHeaders({ text, tokens }: Mentions, foldedText: string, field: Field): Match[] {
  const { header, foldedHeader, nameWords } = field;
  if (!foldedText.includes(foldedHeader) || !/[\p{L}\d]/u.test(header)) return [];
  const fold = (some: string): string => (header.length > 3 ? foldedName(some) : some);
  const folded = fold(header);
  const isOrdinary = /^\p{L}\p{Ll}*( \p{L}\p{Ll}+)*$/u.test(header);
  return tokens.flatMap(({ start, kind }, from) => {
    if (fold(text.slice(start, start + header.length)) !== folded || (kind === "function" && header.length < 4))
      return [];
    const to = tokens.findIndex(({ end }) => end === start + header.length) + 1;
    if (to === 0 || tokens[from - 1]?.text === "_" || tokens[to]?.text === "_") return [];
    const isGloss = tokens[from - 1]?.text === "(" && tokens[to]?.text === ")";
    const quotes =
      isGloss || (!isOrdinary && text.startsWith(header, start))
        ? 1
        : /^\p{Lu}$/u.test(header) || /[ _-]/.test(header)
          ? 0.7
          : 0.4;
    return [
      {
        tokens: indicesOf({ from, to }),
        terms: [header, ...nameWords.map(({ term }) => term)],
        quality: 1,
        how: "same",
        quotes,
      },
    ];
  });
}
