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
  const rearranged = PATTERNS.flatMap(({ pattern, others }) =>
    pattern.test(noun) ? others.map((other) => noun.replace(pattern, other)) : [],
  );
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

/** The ways to name a column by its meaning, other than its label where there are any. None if another column could be meant. */
export function namesOf(table: Table, column: string): string[] {
  const { noun } = labelOf(table, column);
  const others = table.columns.flatMap(({ name }) => (name === column ? [] : labelOf(table, name).noun));
  const own = wordingsOf(isContent(table, column) ? `${noun} content` : noun);
  if (others.some((other) => own.includes(other) || other.startsWith(`${noun} from `))) return [];
  const reworded = own.filter((one) => !one.includes(own[0] ?? noun) && !others.some((other) => other.includes(one)));
  const all = reworded.length > 0 ? reworded : own.slice(0, 1);
  // People say the short one.
  const lengthOf = (name: string): number => name.split(" ").length;
  const names = all.filter((name) => lengthOf(name) <= Math.max(3, Math.min(...all.map(lengthOf))));
  // A bound on a z-score would otherwise read as one on the quantity itself.
  const scaling = /\b(standardi|normali)[sz]ed\b/i
    .exec(columnOf(table, column).annotation.meaning ?? "")?.[0]
    .toLowerCase();
  return names.map((name) => (scaling && !name.includes(scaling) ? `${scaling} ${name}` : name));
}
