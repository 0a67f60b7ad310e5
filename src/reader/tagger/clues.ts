import { measureOf, sortOf } from "../grammar/meanings.ts";
import type { ColumnLink } from "../lattice/column-links.ts";
import type { Lattice } from "../lattice/lattice.ts";
import { heldness, namesRows } from "../lattice/losses.ts";
import { isClassNoun, isPlural, isPropertyWord, isRowNoun, type Span, type Token } from "../mentions/tokens.ts";
import { band } from "../ranker/features.ts";
import { lookUp } from "../words/dictionary.ts";

/** What the tagger is told of one word. */
export interface Clues {
  ofWord: string[];
  /** Fitting hides some of these, so that the tagger can tell a word that matters though the table does not know it. */
  ofTable: string[];
}

const present = (clues: (string | false | undefined)[]): string[] => [...new Set(clues.filter(Boolean) as string[])];

export function cluesOf(lattice: Lattice): Clues[] {
  return lattice.tokens.map((token, at) => ({
    ofWord: wordClues(lattice, token, at),
    ofTable: tableClues(lattice, at),
  }));
}

function wordClues({ cues, values, units, opening, isFollowing }: Lattice, token: Token, at: number): string[] {
  const { kind, lower, text } = token;
  const covers = ({ from, to }: Span): boolean => from <= at && at < to;
  const [sense] = kind === "content" || kind === "filler" ? (lookUp(lower)?.kinds ?? ["unknown"]) : [];
  return present([
    kind,
    `in ${opening}`,
    isFollowing && "follows a question",
    kind === "number" ? `number ${/^\d\d?$/.test(text) ? "small" : /^\d+$/.test(text)}` : `"${lower}"`,
    sense && `sense ${sense}`,
    sense && `part ${sense.charAt(0)}`,
    sense && `ending ${isPlural(token) ? "s" : /(ed|ing|est|er|ly)$/.exec(lower)?.[0]}`,
    at > 0 && text !== lower && "capital",
    token.isGlued && "glued",
    token.isInBrackets && "in brackets",
    isRowNoun(token) && "row noun",
    isClassNoun(token) && "class noun",
    isPropertyWord(token) && "property",
    units.some(covers) && "unit",
    ...cues.filter(covers).map((cue) => `${cue.from === at ? "starts" : "goes on"} ${cue.kind}`),
    ...values.filter(covers).map(({ kind, op, core, isLiteral, element }) => {
      if (kind === "text") return isLiteral && (element ? "element" : "code");
      return `${kind} ${op === "="} ${at < core.from ? "lead" : at < core.to ? "core" : "tail"}`;
    }),
  ]);
}

function tableClues(lattice: Lattice, at: number): string[] {
  const { links, linksAt, values, topic, earlierColumns } = lattice;
  const worth = ({ cover, words, gaps }: ColumnLink): number =>
    (cover + words.size / 4) * (words.get(at)?.quality ?? 0) - gaps;
  let best: ColumnLink | undefined;
  for (const link of linksAt[at] ?? []) if (!best || worth(link) > worth(best)) best = link;
  const held = values.filter(({ core, hits }) => core.from <= at && at < core.to && hits.length > 0);
  const nearby = (held.length > 0 ? links : []).filter(
    ({ from, to, cover }) => cover > 0.4 && to > at - 3 && from < at + 3,
  );
  return present([
    (topic[at] ?? 0) > 0.6 && "topic",
    ...(best ? linkClues(lattice, best, at) : []),
    held.length > 0 && `held ${heldness(lattice, at)}`,
    ...held.flatMap(({ hits, kind, likeness }) => [
      `held ${kind} ${likeness?.how}`,
      kind === "text" && `held by ${band(hits[0]?.rows ?? 0, 2, 5)} rows`,
      hits.some(({ column }) => earlierColumns.includes(column)) && "held by an earlier column",
      nearby.some(({ field }) => hits.some(({ column }) => field.names.includes(column))) && "held by a column nearby",
    ]),
  ]);
}

function linkClues(lattice: Lattice, link: ColumnLink, at: number): (string | false)[] {
  const { field, cover, words, from, to } = link;
  const { profile } = field.column;
  const sort = sortOf(measureOf(field, cover));
  return [
    `names ${band(cover, 0.3, 0.55, 0.9)}`,
    `names by ${words.get(at)?.how}`,
    `names ${sort}`,
    `names ${sort} of ${band(profile?.distinct ?? 0, 3, 13, 50)}`,
    `names ${from === at} ${to === at + 1}`,
    Boolean(profile?.missing) && "names gaps",
    namesRows(lattice, at) && "names rows",
    lattice.earlierColumns.includes(field.names[0] ?? "") && "names an earlier column",
    lattice.links.some((other) => other.field === field && other.cover > 0.4 && other.to <= from) && "named before",
    lattice.links.some((other) => other.field === field && other.cover > 0.4 && other.from >= to) && "named after",
    lattice.values.some(
      ({ hits, kind }) => kind === "text" && hits.some(({ column }) => field.names.includes(column)),
    ) && "its label is given",
  ];
}
