// Whether a question follows up the last one.
import type { Lattice } from "../lattice/lattice.ts";
import { overlaps } from "../mentions/tokens.ts";
import type { Feature } from "../ranker/features.ts";
import { POINTING_BACK } from "../vocabulary/english.ts";
import type { Frame } from "./frame.ts";

/** A statistic of a named column is a whole question, where it is a sentence or has rows of its own and nothing points back. */
export function standsAlone({ tokens, cues, links, values, topic }: Lattice): boolean {
  const goesOn = /^(and|but|so|then|ok|okay)$/.test(tokens[0]?.lower ?? "");
  if (goesOn || tokens.some(({ lower }) => POINTING_BACK.includes(lower))) return false;
  const namesTable = tokens.some(({ lower }, at) => /^(table|file|dataset)$/.test(lower) && (topic[at - 1] ?? 0) > 0.7);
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

/** "How many of them" and "what is its mass" mean nothing without the last answer. */
export function refersBack({ text }: Lattice): boolean {
  return /\b(of|among) (them|those|these)\b(?! \w+s\b)|^(and )?(what('s| is| are| was| were| about)? )?(its|their) /i.test(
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
