// Whether a question follows up the last one.
import type { Lattice } from "../lattice/lattice.ts";
import { overlaps } from "../mentions/tokens.ts";
import type { Feature } from "../ranker/features.ts";
import { POINTING_BACK } from "../vocabulary/english.ts";
import type { Frame } from "./frame.ts";

/** A statistic of a named column is a whole question, where it is a sentence or has rows of its own and nothing points back. */
export function standsAlone({ text, tokens, cues, links, values, topic }: Lattice): boolean {
  const goesOn = /^(and|but|so|then|ok|okay)$/.test(tokens[0]?.lower ?? "");
  if (goesOn || tokens.some(({ lower }) => POINTING_BACK.includes(lower))) return false;
  const namesTable = tokens.some(({ lower }, at) => /^(table|file|dataset)$/.test(lower) && (topic[at - 1] ?? 0) > 0.7);
  if (/^how many \w.* are there (altogether|in total|in all)\W*$/i.test(text)) return true;
  if (namesTable && /^(how|what|which)$/.test(tokens[0]?.lower ?? "")) return true;
  const namedAfter = (kinds: RegExp) =>
    links.filter(
      ({ from, cover }) => cover > 0.5 && cues.some(({ kind, to }) => kinds.test(kind) && to <= from && from <= to + 1),
    );
  const isSentence = tokens[0]?.lower === "what" && /^(is|was|')$/.test(tokens[1]?.lower ?? "");
  const measured = namedAfter(isSentence ? /^(statistic|superlative)$/ : /^statistic$/);
  const hasRows =
    namedAfter(/^each$/).length > 0 ||
    values.some((one) => (one.isLiteral || one.hits.length > 0) && !measured.some((link) => overlaps(link, one)));
  return measured.length > 0 && (isSentence || hasRows);
}

/** "Cobalt?" and "what about cobalt?" ask for nothing by themselves. */
export function isFragment({ parts, lattice: { opening, tokens } }: Frame): boolean {
  const isBare = (opening === "none" && tokens.length < 6) || tokens.slice(0, 3).some(({ lower }) => lower === "about");
  return isBare && parts.every(({ role }) => role === "condition" || role === "mention");
}

/** The question is about what the last one found, as in "its mass" and "the mean of those". */
export function isOfTheFound({ text }: Lattice): boolean {
  return /\b(its|their|of (them|those|these))\b/i.test(text) && !/\b(instead|by|rank|sort|order)\b/i.test(text);
}

/** "How many of them" and "what is its mass" mean nothing without the last answer. */
export function refersBack({ text }: Lattice): boolean {
  return /\b(of|among) (them|those|these)\b(?! \w+s\b)|^(and )?(what('s| is| are| was| were| about)? )?(its|their) |^(\w+ ){0,4}(is|was|does|did|are|were) (it|they)\b(?! (true|correct|right|the case|possible))/i.test(
    text,
  );
}

export function turnFeatures({ lattice: { tokens, opening }, parts }: Frame, name: string): Feature[] {
  const small = tokens.filter(
    ({ kind, lower }) => kind === "function" || /^(same|instead|now|make|add|too)$/.test(lower),
  );
  return [
    `turn ${name}`,
    `turn ${name} in ${opening}`,
    `turn ${name} of ${Math.min(4, parts.length)} parts`,
    [`turn ${name} length`, Math.min(12, tokens.length) / 6],
    ...new Set([
      ...small.map(({ lower }) => `turn ${name} "${lower}"`),
      ...parts.map(({ role }) => `turn ${name} with ${role}`),
    ]),
  ];
}

/** "Too" and "alongside" add to the last answer, and replace nothing. */
export function keepsOld({ cues }: Lattice): boolean {
  return cues.some(({ kind, phrase }) => kind === "also" && /^(too|as well|along|beside|next to|side by)/.test(phrase));
}
