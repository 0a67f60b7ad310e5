import { fitsUnit } from "../lexicon/dimensions.ts";
import type { Mentions } from "../mentions/mentions.ts";
import { isPropertyWord, isRowNoun, type Token } from "../mentions/tokens.ts";
import { band, type Feature } from "../ranker/features.ts";
import { lookUp } from "../words/dictionary.ts";
import type { ColumnLink } from "./column-links.ts";

/** How well the words name the field, by themselves and beside the other fields that they could name. */
export function linkFeatures(
  link: ColumnLink,
  { links, tokens, cues }: { links: readonly ColumnLink[] } & Pick<Mentions, "tokens" | "cues">,
): Feature[] {
  const cueAt = (at: number): boolean =>
    cues.some(({ from, kind, isDecisive }) => from === at && (isDecisive || kind === "count"));
  const { field, cover, coverInContext, words, covered, from, to } = link;
  const rivals = links.filter((other) => other.from === from && other.to === to && other.field !== field);
  const bestRival = Math.max(0, ...rivals.map((other) => other.cover));
  const isFuller = (other: ColumnLink): boolean =>
    other.from <= from && other.to >= to && other.words.size > words.size && other.cover >= cover && other.gaps < 0.2;
  const features: Feature[] = [
    "link",
    ["link cover", cover],
    `link cover ${band(cover, 0.2, 0.35, 0.55, 0.75, 0.95)}`,
    ["link context adds", coverInContext - cover],
    `link in context ${band(coverInContext, 0.4, 0.7, 0.9)}`,
    ["link quotes", link.quotes],
    ["link behind rival", Math.max(0, bestRival - cover)],
    bestRival < cover / 2 && `link unrivalled ${band(cover, 0.35, 0.75)}`,
    covered.has(field.head) ? "link has head" : "link lacks head",
    ["link gaps", link.gaps],
    link.positions.some((at) => cueAt(at)) && `link takes a cue ${band(cover, 0.6, 0.95)}`,
    link.conjunction !== undefined && "link over and",
    field.names.length > 1 && "link family",
    links.some(isFuller) && "link inside fuller",
    tokens[from]?.isInBrackets && "link in brackets",
    field.isPlainQuantity && "link plain quantity",
    [...covered.keys()].every((term) => term.length === 1) && link.quotes === 0 && `link by a letter ${cover > 0.8}`,
    cover < 0.95 && words.size > 1 && "link partial of several words",
    field.names[0] !== field.column.name &&
      rivals.some((other) => other.field.table !== field.table) &&
      "link past own",
  ];
  for (const at of [...words.keys(), to]) {
    const fits = words.get(at)?.how === "same" ? undefined : fitsUnit(tokens[at]?.lower ?? "", field);
    if (fits !== undefined) features.push(`link fits unit ${fits} ${at === to ? "beside" : "inside"}`);
  }
  for (const [at, { how, quality }] of words) {
    const token = tokens[at] as Token;
    const kind = isRowNoun(token) ? "row noun" : token.kind;
    features.push(
      `link ${how}`,
      [`link ${how} quality`, quality],
      `link ${kind} ${words.size > 1 ? "among others" : "alone"}`,
    );
    if (/vector|thesaurus|short|initials/.test(how))
      features.push(
        `link ${how} ${isPropertyWord(token) ? "property" : lookUp(token.lower)?.kinds[0]?.[0]} ${at === to - 1}`,
      );
    if (how !== "same" && words.size === 1) features.push(`link only ${how}`, `link loose ${kind}`);
  }
  return features;
}
