import { readFileSync } from "node:fs";
import { type Column, columnOf, type Table } from "../../catalog/table.ts";
import { elementWithSymbol } from "../../notation/elements.ts";
import { parseFormula } from "../../notation/formula.ts";
import { memoized } from "../../support/memo.ts";
import { labelOf } from "../columns/labels.ts";

/** Terms that mean the same; patterns, each followed by the other ways to say what it matches; and other words for topics. */
const { synonyms, patterns, topics }: Record<"synonyms" | "patterns" | "topics", string[][]> = JSON.parse(
  readFileSync(new URL("../../../assets/benchmark/wordings.json", import.meta.url), "utf8"),
);

const TERMS = synonyms.flatMap((same) =>
  same.map((term) => ({ pattern: new RegExp(`(?<![\\w-])${term}(?![\\w-])`), same })),
);
const PATTERNS = patterns.map(([pattern = "", ...others]) => ({ pattern: new RegExp(pattern), others }));
// One letter is as often a site or a variable.
const SYMBOL = /(?<=^|of )[A-Z][a-z](?= (?:content|loading|promoter|level|in)\b|$)/;

/** The phrase with one term changed for another that means the same. */
function withSynonyms(phrase: string): string[] {
  const found = TERMS.flatMap((term) => {
    const match = term.pattern.exec(phrase);
    return match ? [{ ...term, from: match.index, to: match.index + match[0].length }] : [];
  });
  // A term within a longer one is no term of its own.
  const whole = found.filter(
    (one) =>
      !found.some((other) => other.from <= one.from && other.to >= one.to && other.to - other.from > one.to - one.from),
  );
  return whole
    .flatMap(({ pattern, same }) => same.map((term) => phrase.replace(pattern, term)))
    .filter((other) => other !== phrase);
}

const wordingsOf = memoized((noun: string): string[] => {
  const rearrange = (phrase: string): string[] =>
    PATTERNS.flatMap(({ pattern, others }) =>
      pattern.test(phrase) ? others.map((other) => phrase.replace(pattern, other)) : [],
    );
  const rearranged = rearrange(noun).flatMap((phrase) => [phrase, ...rearrange(phrase)]);
  const spelt = (phrase: string): string =>
    phrase.replace(SYMBOL, (symbol) => (phrase === symbol ? symbol : elementName(symbol)));
  const all = [noun, ...rearranged].flatMap((phrase) => [phrase, spelt(phrase), ...withSynonyms(phrase)]);
  return [...new Set(all)].filter((phrase) => !/^(name|symbol) of /.test(phrase));
});

const TOPIC_TERMS = new RegExp(`(?<![\\w-])(${topics.map(([term]) => term).join("|")})(?![\\w-])`, "g");

/** A table's topic in other words than its description's. */
export function rewordedTopic(topic: string): string {
  return topic.replace(TOPIC_TERMS, (term) => topics.find(([known]) => known === term)?.[1] ?? term);
}

export function elementName(symbol: string): string {
  return elementWithSymbol(symbol)?.name.toLowerCase() ?? symbol;
}

/** Whether a column is headed by nothing but an element or an oxide, as several of its table's are. */
function isContent(table: Table, column: string): boolean {
  const isSubstance = ({ name, type }: Column): boolean => {
    const { noun } = labelOf(table, name);
    return type === "number" && /^[A-Z][a-z]?(\d?O\d?)?$/.test(noun) && parseFormula(noun) !== undefined;
  };
  const own = columnOf(table, column);
  const isShare = /^$|%|pp[mb]/.test(own.annotation.unit ?? "");
  return isShare && isSubstance(own) && table.columns.filter(isSubstance).length > 2;
}

/** The short ways to name a column by its meaning. None if another column could be meant. */
export function namesOf(table: Table, column: string): string[] {
  const { noun } = labelOf(table, column);
  const { type } = columnOf(table, column);
  const others = table.columns.flatMap((one) =>
    one.name === column || one.type !== type ? [] : labelOf(table, one.name).noun,
  );
  const own = wordingsOf(isContent(table, column) ? `${noun} content` : noun);
  if (others.some((other) => own.includes(other) || other.startsWith(`${noun} from `))) return [];
  const clear = own.filter(
    (one) => one === own[0] || !others.some((other) => (type === "number" ? other.includes(one) : other.endsWith(one))),
  );
  // People say the short one, and "A or B" is two names.
  const lengthOf = (name: string): number =>
    name.split(" ").length + (name.match(/ (of|or|from|the|in) /g)?.length ?? 0);
  const shortest = Math.min(...clear.map(lengthOf));
  const names = clear.filter((name) => lengthOf(name) <= Math.max(3, shortest));
  const reworded = names.filter((name) => !name.includes(noun));
  return reworded.length > 0 ? reworded : names;
}
