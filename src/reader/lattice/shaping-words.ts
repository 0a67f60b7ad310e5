// Small words that, in some places, say what is asked. A reading that skips one there is never the answer.
import { isClassNoun, isRowNoun, type Token } from "../mentions/tokens.ts";
import { AUXILIARIES, NUMBER_WORDS } from "../vocabulary/english.ts";
import type { ColumnLink } from "./column-links.ts";
import type { Lattice } from "./lattice.ts";

interface Place {
  lattice: Lattice;
  token: Token;
  at: number;
  before: string;
  after: string;
  /** The few words before it. */
  earlier: string;
  isClaim: boolean;
}

const namesNumber = ({ field, cover }: ColumnLink): boolean => cover > 0.5 && field.column.type === "number";
const followsNumbers = ({ lattice, at }: Place): boolean =>
  lattice.links.some((link) => link.to === at && namesNumber(link));
const leadsNumbers = ({ lattice, at, after }: Place): boolean =>
  lattice.links.some((link) => link.from === at + (after === "the" ? 2 : 1) && namesNumber(link));

/** "Are A of 3 and B of 5 in the same entry?" only asks for a row with both. */
function isOneRow({ lattice: { tokens, values, links }, at }: Place): boolean {
  const noun = tokens[at + 1];
  const isRow = noun !== undefined && (isRowNoun(noun) || isClassNoun(noun));
  const isColumn = links.some(({ from, cover }) => from === at + 1 && cover > 0.9);
  return isRow && !isColumn && values.filter(({ kind }) => kind === "number").length > 1;
}

const PLACES: [words: string, isShaping: (place: Place) => boolean][] = [
  ["than without throughout nobody solely exclusively", () => true],
  ["only every always stay remain none", ({ isClaim }) => isClaim],
  [
    "same identical",
    (place) =>
      (place.isClaim || place.at === 0) && place.after !== "time" && !place.lattice.isFollowing && !isOneRow(place),
  ],
  ["all", ({ isClaim, at, before }) => isClaim && (at === 0 || AUXILIARIES.includes(before))],
  ["instead product", ({ after }) => after === "of"],
  ["place", ({ before, after }) => before === "in" && after === "of"],
  [
    NUMBER_WORDS.slice(2).join(" "),
    ({ lattice, at }) => lattice.cues.some(({ kind, from }) => kind === "superlative" && Math.abs(from - at) < 5),
  ],
  [
    "after",
    ({ lattice: { links, tokens }, at }) =>
      links.some(({ from, to }) => from === at + 1 && tokens[to]?.kind === "number"),
  ],
  ["combined", leadsNumbers],
  ["plus", (place) => followsNumbers(place) && leadsNumbers(place)],
  ["out", ({ earlier }) => /\b(take|leave|throw)\b/.test(earlier)],
  ["but", ({ earlier, after }) => /\b(all|every|any)\b/.test(earlier) && !/^(not|no|with|have|has)$/.test(after)],
  ["match matches share shares", ({ lattice }) => lattice.tokens.some(({ lower }) => lower === "other")],
  ["t", ({ before }) => before === "'"],
  ["count", ({ lattice }) => lattice.opening === "count"],
  ["tally rank sort", ({ at }) => at === 0],
  ["percent percentage fraction proportion share", ({ at, before }) => at === 0 || before === "what"],
  [
    "%",
    ({ lattice, token, at }) =>
      !token.isGlued && !token.isInBrackets && lattice.cues.some(({ kind, from }) => kind === "gap" && from === at + 1),
  ],
  [
    "respectively individually separately",
    ({ lattice }) => lattice.cues.some(({ kind }) => kind === "statistic" || kind === "count"),
  ],
  [
    "ratio",
    ({ lattice: { tokens, links }, at, after }) =>
      /^(of|between)$/.test(after) && tokens[at + 2]?.kind !== "number" && !links.some(({ to }) => to === at),
  ],
];

const testsByWord = new Map<string, ((place: Place) => boolean)[]>();
for (const [words, test] of PLACES)
  for (const word of words.split(" ")) testsByWord.set(word, [...(testsByWord.get(word) ?? []), test]);

export function shapesRequest(lattice: Lattice, token: Token, at: number): boolean {
  const tests = testsByWord.get(token.lower);
  if (!tests) return false;
  const words = lattice.tokens.map(({ lower }) => lower);
  const [before = "", after = "", earlier] = [
    words[at - 1],
    words[at + 1],
    words.slice(Math.max(0, at - 4), at).join(" "),
  ];
  const isClaim = /^(is|whether|statement)$/.test(lattice.opening);
  return tests.some((test) => test({ lattice, token, at, before, after, earlier, isClaim }));
}
