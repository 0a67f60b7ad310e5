// Reads the rows out of an answer in words. The gold's labels say where a label ends, and decide nothing else.
import { cleanText } from "../../notation/text.ts";
import type { GoldGrid } from "./expected.ts";
import { columnNamedBy, spellingsOfLabel } from "./names.ts";
import { type CommaUse, cleanLine, type Quantity, quantityAt } from "./quantities.ts";
import { type GivenCell, isGoldCell } from "./rows.ts";

interface Token {
  kind: "label" | "quantity" | "word" | "mark";
  text: string;
  quantity?: Quantity;
  /** Of a word that only repeats the question. */
  echoed?: string;
}

const WORD = /[\p{L}\p{N}]+(?:[-/.'’_+][\p{L}\p{N}]+|\([\p{L}\p{N}.]+\)[\p{L}\p{N}]*)*/uy;
const DATE = /\d{1,2} \p{L}{3,9} \d{4}|\p{L}{3,9} \d{1,2}, \d{4}/uy;
const RUNS_ON = /^([\p{L}\p{N}]|[-/.'_+(][\p{L}\p{N}])/u;
const LIST_MARK = /^([-*•]|\d{1,3}[.)]) (?=\S)/;
/** How many rows an answer rests on is no second answer. */
const ROW_COUNT =
  /\bn ?= ?\d+|\b(?:over|across|from|of|on) (?:the |all )?[\d,]+ (?:\w+ )?(?:rows|records|entries|values|runs|samples|experiments|measurements|points)\b/gi;
/** Nor is the whole that it is a part of, the working of a share, or its significance. */
const WORKING = /\((?:[\d,]+ ?(?:\/|of|out of) ?[\d,]+|p ?[<=] ?[\d.e-]+)\)|(?<=\d) out of [\d,]+/gi;
/** "There are 3 entries:" opens a list. */
const LIST_LENGTH = /^(?:there (?:are|were) )?\d+ (?:\p{Ll}+ ){0,2}\p{Ll}{3,}s(?: match)?:/iu;
/** What follows a single answer, and says how it did or what it beat. */
const AFTERWORD = /,? (?:(?:ahead of|compared (?:with|to)|followed by) |(?<=, )with an? [\p{L}\d ]+ of )[^;\n]*$/u;
const ENDS = [
  /^(high|larg|great|bigg|long|heavi)e(st|r)$|^(most|maximum)$/i,
  /^(low|small|short|few|light)e(st|r)$|^(least|minimum)$/i,
];
const LATER_PLACE = /^(second|third|last)$/i;
const HEDGE = /^(or|not|either|neither|except|\w+n't)$/i;
const BOUND = /^(than|least|most|above|below|over|under|between|[<>≤≥])$/i;
const FILLER = new Set(
  `a an the and is are was were be it its they them these those this that of for with at in on by to as has have had
  which then followed also both only namely respectively think gives give gave shows show highest lowest best first
  second third last next answer`.split(/\s+/),
);
const NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");
/** So many words in a row, all from the question, only repeat it. */
const ECHO = 3;

/** The ways to read a statement as rows. There are none where it hedges, or names more than the gold has. */
export function readingsOf(statement: string, gold: GoldGrid): GivenCell[][][] {
  const isSingle = gold.rows.length * gold.columns.length === 1;
  const uses: CommaUse[] = ["thousands", "decimal", ...(isSingle ? [] : (["list"] as const))];
  const spellings = gold.columns.flatMap((column, at) =>
    gold.rows.flatMap(({ [at]: cell }) => (typeof cell === "string" ? spellingsOfLabel(cell, column) : [])),
  );
  const labels = [...new Set(spellings)].sort((a, b) => b.length - a.length);
  const bare = statement
    .replace(ROW_COUNT, "")
    .replace(WORKING, "")
    .replace(isSingle ? AFTERWORD : LIST_LENGTH, (part) => (/\b(or|maybe|perhaps|but)\b/i.test(part) ? part : ""));
  const asked = tokensOf(gold.question, "thousands", labels, gold);
  return uses.flatMap((commas) => {
    const said = tokensOf(bare, commas, labels, gold);
    if (isSingle && isDisowned(said, asked)) return [];
    const tokens = withoutEchoes(said, asked);
    const isHedged = tokens.some(({ kind, text }) => kind === "word" && HEDGE.test(text));
    if (isHedged || (labels.length > 0 && hasStrayName(tokens, asked))) return [];
    // In "Run 4: 49.2" the first number only says which row is meant.
    const unlabelled = tokens.filter(({ kind }, at) => kind !== "quantity" || tokens[at + 1]?.text !== ":");
    return [tokens, unlabelled].flatMap((some) => rowsOf(some, asked, gold));
  });
}

function tokensOf(text: string, commas: CommaUse, labels: readonly string[], gold: GoldGrid): Token[] {
  return text.split("\n").flatMap((raw) => {
    const line = cleanLine(raw).replace(LIST_MARK, "");
    const tokens: Token[] = [];
    for (let at = 0; at < line.length; ) {
      const token = line[at] === " " ? undefined : tokenAt(line, at, commas, labels, gold);
      if (token) tokens.push(token);
      at += token?.text.length ?? 1;
    }
    return [...tokens, { kind: "mark", text: "\n" }];
  });
}

function tokenAt(line: string, at: number, commas: CommaUse, labels: readonly string[], gold: GoldGrid): Token {
  const endsHere = (text: string): boolean => !RUNS_ON.test(line.slice(at + text.length, at + text.length + 2));
  DATE.lastIndex = at;
  const date = labels.some((one) => /^\d{4}-\d\d/.test(one)) ? DATE.exec(line)?.[0] : undefined;
  const label = date ?? labels.find((one) => line.startsWith(one, at) && endsHere(one));
  if (label) return { kind: "label", text: label };
  // The dash of 40-50 is no minus sign.
  const isRangeDash = line[at] === "-" && /[\d%]/.test(line[at - 1] ?? "");
  const quantity = isRangeDash ? undefined : quantityAt(line, at, commas, gold.units);
  if (quantity?.unit && labels.includes(quantity.unit) && !gold.units.includes(quantity.unit)) {
    const text = quantity.text.slice(0, -quantity.unit.length).trim();
    return { kind: "quantity", text, quantity: { ...quantity, text, unit: undefined } };
  }
  if (quantity) return { kind: "quantity", text: quantity.text, quantity };
  WORD.lastIndex = at;
  const word = WORD.exec(line)?.[0];
  return word ? { kind: "word", text: word } : { kind: "mark", text: line.charAt(at) };
}

function withoutEchoes(tokens: readonly Token[], asked: readonly Token[]): Token[] {
  const runAt = (some: readonly Token[], at: number): string =>
    some
      .slice(at, at + ECHO)
      .map(({ text }) => text.toLowerCase())
      .join(" ");
  const runs = new Set(asked.map((_, at) => runAt(asked, at)));
  const echoed = new Set<Token>();
  for (const at of tokens.keys()) {
    const run = tokens.slice(at, at + ECHO);
    const isEcho = run.filter(({ kind }) => kind === "word").length > 1 && runs.has(runAt(tokens, at));
    // A name that the question offers may still be the answer, so what stands beside it counts too.
    if (isEcho && run.every(({ kind }) => kind !== "label")) for (const token of run) echoed.add(token);
  }
  return tokens.map((token) => (echoed.has(token) ? { kind: "word", text: "the", echoed: token.text } : token));
}

/** Whether the answer's own clause puts it at the other end than was asked for, or in a later place. */
function isDisowned(tokens: readonly Token[], asked: readonly Token[]): boolean {
  const start = tokens.findIndex(({ kind }) => kind === "label" || kind === "quantity");
  const clause = tokens.slice(
    start,
    tokens.findIndex(({ kind }, at) => at > start && kind === "mark"),
  );
  const has = (some: readonly Token[], words: RegExp): boolean =>
    some.some(({ text }, at) => words.test(text) && some[at - 1]?.text !== "at");
  const isSwapped = (own: RegExp, other: RegExp): boolean =>
    has(asked, own) && !has(asked, other) && has(clause, other) && !has(clause, own);
  const [high, low] = ENDS as [RegExp, RegExp];
  const isLater = tokens[start]?.kind === "label" && has(clause, LATER_PLACE) && !has(asked, LATER_PLACE);
  const isNegative = Number(tokens[start]?.quantity?.value) < 0;
  return isLater || (!isNegative && (isSwapped(high, low) || isSwapped(low, high)));
}

/** The words that lead up to a number, as "yield strength:" does. */
function wordsBefore(tokens: readonly Token[], at: number): string {
  const endsPhrase = ({ quantity, text }: Token): boolean => quantity !== undefined || /^([,;\n]|and)$/.test(text);
  let start = at;
  while (start > 0 && !endsPhrase(tokens[start - 1] as Token)) start--;
  return tokens
    .slice(start, at)
    .flatMap(({ kind, text, echoed }) => (kind === "word" ? (echoed ?? text) : []))
    .join(" ");
}

/** Whether a word stands where a name would: alone in a list, joined to a gold name, or spelt like a formula. */
function hasStrayName(tokens: readonly Token[], asked: readonly Token[]): boolean {
  const askedWords = new Set(asked.map(({ text }) => text.toLowerCase()));
  const isBreak = (token: Token | undefined): boolean => !token || token.kind === "mark" || token.text === "and";
  const firstLabel = tokens.findIndex(({ kind }) => kind === "label");
  const leadIn = tokens.findLastIndex(({ text }, at) => text === ":" && at < firstLabel);
  return tokens.some(({ kind, text }, at) => {
    const [before, after] = [tokens[at - 1], tokens[at + 1]];
    if (kind !== "word" || at < leadIn || FILLER.has(text.toLowerCase()) || text === "I") return false;
    // "Pt (platinum)" is a gloss, and "yield: 5" a heading.
    if ((before?.text === "(" && /^\p{Ll}/u.test(text)) || /^[:=]$/.test(after?.text ?? "")) return false;
    if (isBreak(before) && (isBreak(after) || after?.kind === "quantity"))
      return !(after?.kind === "quantity" && askedWords.has(text.toLowerCase()));
    if (askedWords.has(text.toLowerCase())) return false;
    const isSentenceStart = isBreak(before) && /^\p{Lu}\p{Ll}{2,}$/u.test(text) && after?.kind === "word";
    const isListed =
      at > firstLabel && isBreak(before) && before?.text !== "." && tokens.slice(at + 1, at + 3).some(isBreak);
    return (
      after?.kind === "label" ||
      (before?.kind === "label" && isBreak(after)) ||
      isListed ||
      (!isSentenceStart && /[\p{Lu}\d]/u.test(text))
    );
  });
}

function rowsOf(tokens: readonly Token[], asked: readonly Token[], gold: GoldGrid): GivenCell[][][] {
  const wantsNumbers = gold.columns.some(({ isNumber }) => isNumber);
  const isGold = (cell: GivenCell): boolean =>
    gold.rows.some((row) => gold.columns.some((column, at) => isGoldCell(cell, row[at] ?? null, column)));
  const cells: GivenCell[] = [];
  for (const [at, token] of tokens.entries()) {
    const before = tokens[at - 1];
    const cell = { text: cleanText(token.text), quantity: token.quantity };
    if (token.kind === "label") cells.push(cell);
    if (token.kind !== "quantity" || !wantsNumbers) continue;
    const isStated = asked.some(({ quantity }) => quantity?.value === token.quantity?.value);
    const isOrMore = tokens[at + 1]?.text === "+" && tokens[at + 2]?.kind !== "quantity";
    const isBound = isOrMore || BOUND.test(before?.text ?? "");
    const isInPhrase = isBound || before?.text === "=" || (before?.kind === "word" && before.text !== "and");
    if (isStated && isInPhrase && (isBound || !isGold(cell))) continue;
    if (isBound) return [];
    cells.push({ ...cell, column: columnNamedBy(wordsBefore(tokens, at), gold) });
  }
  const spelt = tokens.map(({ text }) => NUMBER_WORDS.indexOf(text.toLowerCase())).filter((value) => value >= 0);
  if (cells.length === 0 && wantsNumbers)
    cells.push(...spelt.map((value) => ({ text: String(value), quantity: { value, digits: 2, text: String(value) } })));
  const width = gold.columns.length;
  // One answer may be said twice, as in 500 °C (773 K).
  if (width * gold.rows.length === 1 && cells.length > 1) return cells.every(isGold) ? [[cells.slice(0, 1)]] : [];
  if (cells.length % width !== 0) return [];
  return [Array.from({ length: cells.length / width }, (_, row) => cells.slice(row * width, (row + 1) * width))];
}
