import { OPPOSITE } from "../../plan/parts.ts";
import type { OrderOperator } from "../../plan/plan.ts";
import { APPROXIMATIONS, COMPARISONS_AFTER, COMPARISONS_BEFORE, SIGNS } from "../vocabulary/cues.ts";
import { MONTHS, MULTIPLES, NUMBER_WORDS, TENS } from "../vocabulary/english.ts";
import { hasDecimalComma, PhraseFinder, type Span, type Token } from "./tokens.ts";
import { unitAt } from "./units.ts";
import { type ValueMention, valueMention } from "./value.ts";

const entries = (table: Record<string, string[]>): (readonly [string, OrderOperator])[] =>
  Object.entries(table).flatMap(([op, list]) => list.map((phrase) => [phrase, op as OrderOperator] as const));
const before = new PhraseFinder(entries(COMPARISONS_BEFORE));
const after = new Map(entries(COMPARISONS_AFTER));
const vague = {
  before: PhraseFinder.of(APPROXIMATIONS.before),
  after: PhraseFinder.of(APPROXIMATIONS.after),
  degree: PhraseFinder.of(APPROXIMATIONS.degree),
};

const SPELT = new Map([...TENS.map((word, at) => [word, 30 + 10 * at] as const), ["once", 1], ["twice", 2]]);
const MONTH = `(${MONTHS.map((name) => `${name.slice(0, 3)}(?:${name.slice(3)})?`).join("|")})`;
const ISO_DATE = /^\d{4}-\d\d(-\d\d(?:[T ]\d\d:\d\d(?::\d\d)?)?)?(?![\d-])/;
const TIME_AFTER = /^,? (?:at )?(\d\d?:\d\d)(?![\d:]| ?[ap]\.?m)/;
const WRITTEN_DATE = new RegExp(
  `^(?:(\\d\\d?)(?:st|nd|rd|th)? )?${MONTH}\\.?(?: (\\d\\d?)(?:st|nd|rd|th)?,?)? (\\d{4})\\b`,
  "i",
);

/** The numbers and dates of a question, each with its comparison and unit. */
export function findQuantities(text: string, tokens: readonly Token[], units: ReadonlySet<string>): ValueMention[] {
  const found: ValueMention[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const quantity = dateAt(text, tokens, at) ?? numberAt(text, tokens, at, units);
    if (!quantity) continue;
    if (quantity.op === "=") readComparison(tokens, quantity, found.at(-1)?.to ?? 0);
    readRange(tokens, found.at(-1), quantity);
    quantity.hedge = hedgeOf(tokens, quantity);
    found.push(quantity);
    at = quantity.to - 1;
  }
  return found;
}

function hedgeOf(tokens: readonly Token[], { from, to, op, text, unit }: ValueMention): Span | undefined {
  // "The 1990s" is no one year.
  if (unit === "s" && /^\d{3}0$/.test(text) && tokens[to - 1]?.isGlued && tokens[from - 1]?.lower === "the")
    return { from: from - 1, to: from };
  for (let at = Math.max(0, from - 4); at < from; at++) {
    const [hedge] = (op === "=" ? vague.before : vague.degree).at(tokens, at);
    if (hedge?.to === from && !/^(as|what|how)$/.test(tokens[at - 1]?.lower ?? "")) return hedge;
  }
  return vague.after.at(tokens, to)[0];
}

function dateAt(text: string, tokens: readonly Token[], at: number): ValueMention | undefined {
  const { start, isGlued } = tokens[at] as Token;
  if (isGlued && !/["'(=:<>]/.test(tokens[at - 1]?.text ?? "")) return undefined;
  const rest = text.slice(start, start + 30);
  const [iso, written] = [ISO_DATE.exec(rest), WRITTEN_DATE.exec(rest)];
  const day = (iso ?? written)?.[0];
  if (day === undefined) return timeFirstAt(text, tokens, at) ?? monthAt(tokens, at);
  const [clock = "", time] = (/:/.test(day) ? undefined : TIME_AFTER.exec(text.slice(start + day.length))) ?? [];
  const length = day.length + clock.length;
  if (iso && Number(iso[0].slice(5, 7)) > 12) return undefined;
  const month = MONTHS.findIndex((name) => name.startsWith(written?.[2]?.toLowerCase() ?? "")) + 1;
  const parts = [written?.[4], month, written?.[1] ?? written?.[3]].filter(Boolean);
  const date = iso?.[0] ?? parts.map((part) => String(part).padStart(2, "0")).join("-");
  const to = tokens.findLastIndex(({ end }) => end <= start + length) + 1;
  return valueMention("date", time ? `${date} ${time.padStart(5, "0")}` : date, at, to);
}

/** "12:30 on 6 May 2022" */
function timeFirstAt(text: string, tokens: readonly Token[], at: number): ValueMention | undefined {
  const [, time] = /^(\d\d?:\d\d) on /.exec(text.slice(tokens[at]?.start, tokens[at + 4]?.start)) ?? [];
  const day = time && tokens[at + 4] && dateAt(text, tokens, at + 4);
  return day && day.text.length === 10
    ? valueMention("date", `${day.text} ${time.padStart(5, "0")}`, at, day.to)
    : undefined;
}

/** A month of any year is a date with a number. */
function monthAt(tokens: readonly Token[], at: number): ValueMention | undefined {
  const { lower, text } = tokens[at] as Token;
  const month = MONTHS.findIndex((name) => name === lower || name.slice(0, lower === "sept" ? 4 : 3) === lower) + 1;
  if (month === 0 || (lower === "may" && !/^(in|of|for|during|and|or|to|than)$/.test(tokens[at - 1]?.lower ?? "")))
    return undefined;
  return { ...valueMention("date", text, at, at + 1), number: month };
}

function numberAt(
  text: string,
  tokens: readonly Token[],
  at: number,
  units: ReadonlySet<string>,
): ValueMention | undefined {
  const [token, previous] = [tokens[at] as Token, tokens[at - 1]];
  if (Object.hasOwn(SIGNS, token.lower) && !/^(most|more|less|least)$/.test(previous?.lower ?? "")) {
    return {
      ...valueMention("number", "0", at, at + 1),
      number: 0,
      op: SIGNS[token.lower as keyof typeof SIGNS],
      isLiteral: false,
    };
  }
  if (token.lower === "room" && /^temp/.test(tokens[at + 1]?.lower ?? "")) {
    return { ...valueMention("number", "25", at, at + 1), number: 25, unit: "°C" };
  }
  if (
    token.lower === "freezing" &&
    /^(below|above)$/.test(previous?.lower ?? "") &&
    tokens[at + 1]?.kind !== "content" &&
    tokens[at + 1]?.lower !== "point"
  )
    return { ...valueMention("number", "0", at, at + 1), number: 0, unit: "°C" };
  const next = tokens[at + 1]?.lower ?? "";
  const isOne =
    /^an?$/.test(token.lower) &&
    (Object.hasOwn(MULTIPLES, next) ||
      (next === "single" && previous?.lower !== "not") ||
      (/^(than|over|under|least|most)$/.test(previous?.lower ?? "") &&
        unitAt(text, tokens, at + 1, units) !== undefined));
  if (
    token.lower === "half" &&
    /^(than|over|under|above|below|least|most)$/.test(previous?.lower ?? "") &&
    !/^(the|of|an?|its|as)$/.test(next)
  )
    return { ...valueMention("number", "50", at, at + 1), number: 50, unit: "%" };
  if (isOne && next === "single") return { ...valueMention("number", "1", at, at + 2), number: 1, isLiteral: false };
  const joined = next === "-" ? (tokens[at + 2]?.lower ?? "") : "";
  if (/^(third|quarter|fifth)s?$/.test(joined)) return undefined;
  const [tens, ones] = [token.lower === "twenty" ? 20 : (SPELT.get(token.lower) ?? 0), NUMBER_WORDS.indexOf(joined)];
  if (tens >= 20 && ones > 0 && ones < 10) {
    const unit = unitAt(text, tokens, at + 3, units);
    return {
      ...valueMention("number", String(tens + ones), at, at + 3),
      number: tens + ones,
      unit: unit?.unit,
      to: unit?.to ?? at + 3,
    };
  }
  const spelt = isOne ? 1 : (SPELT.get(token.lower) ?? NUMBER_WORDS.indexOf(token.lower));
  if (
    token.kind !== "number" &&
    !isOne &&
    (spelt < 0 ||
      (tokens[at + 1]?.text === "-" && (spelt < 2 || !/content|filler/.test(tokens[at + 2]?.kind ?? ""))) ||
      (spelt === 1 &&
        !/^(is|of|only|just|than|exactly|least|most|for|to|top|above|below|over|under)$/.test(previous?.lower ?? "")))
  )
    return undefined;
  // The digits of mp-149 or descriptor_01 belong to a name.
  const stem = tokens[at - 2];
  if (token.isGlued && previous?.isGlued && /[-_]/.test(previous.text) && stem && /\p{L}/u.test(stem.text))
    return undefined;
  const written = (hasDecimalComma(token.text) ? token.text.replaceAll(".", "").replace(",", ".") : token.text)
    .replaceAll(",", "")
    .replace(/^10\^/, "1e")
    .replace(/ ?[x×*] ?10\^?/, "e");
  const number = spelt >= 0 ? spelt : Number(written);
  if (!Number.isFinite(number)) return undefined;
  const multiple = Object.entries(MULTIPLES).find(([word]) => word === tokens[at + 1]?.lower)?.[1];
  if (multiple) {
    const unit = unitAt(text, tokens, at + 2, units);
    const large = valueMention("number", String(number * multiple), at, at + 2);
    return { ...large, number: number * multiple, unit: unit?.unit, to: unit?.to ?? at + 2 };
  }
  // "Times" belongs to its number where a reference follows, as in "3 times the mean".
  if (next === "times" && /^(the|that|its|their)$/.test(tokens[at + 2]?.lower ?? ""))
    return { ...valueMention("number", String(number), at, at + 1), number, to: at + 2 };
  // "Five W shapes" are no watts.
  const unit =
    spelt >= 0 && /^\p{Lu}$/u.test(tokens[at + 1]?.text ?? "")
      ? undefined
      : unitAt(text, tokens, at + (tokens[at + 1]?.text === "-" && tokens[at + 2]?.isGlued ? 2 : 1), units);
  // The digits of 2D or 4H belong to a label.
  if (!unit && tokens[at + 1]?.isGlued && /^\p{Lu}/u.test(tokens[at + 1]?.text ?? "")) return undefined;
  const quantity = valueMention("number", spelt >= 0 ? String(spelt) : token.text, at, at + 1);
  return { ...quantity, number, unit: unit?.unit, to: unit?.to ?? at + 1, isLiteral: spelt < 0 };
}

function readComparison(tokens: readonly Token[], quantity: ValueMention, earliest: number): void {
  const following = tokens[quantity.to]?.lower ?? "";
  if (
    /^(on|up)wards?$/.test(following) ||
    (following === "on" &&
      tokens[quantity.from - 1]?.lower === "from" &&
      (tokens[quantity.to + 1]?.kind ?? "mark") === "mark")
  ) {
    Object.assign(quantity, { op: ">=", to: quantity.to + 1 });
    return;
  }
  if (following === "+" && tokens[quantity.to]?.isGlued && !tokens[quantity.to + 1]?.isGlued) {
    Object.assign(quantity, { op: ">=", to: quantity.to + 1 });
    return;
  }
  // "The first 10 h" ends at 10 h.
  if (
    quantity.unit &&
    quantity.unit !== "%" &&
    /^(first|top)$/.test(tokens[quantity.from - 1]?.lower ?? "") &&
    tokens[quantity.from - 2]?.lower !== "ever"
  ) {
    const isAfter = /^(after|beyond|past)$/.test(tokens[quantity.from - 3]?.lower ?? "");
    Object.assign(quantity, { op: isAfter ? ">" : "<=", from: quantity.from - (isAfter ? 3 : 1) });
    return;
  }
  const bound = following === "at" ? tokens[quantity.to + 1]?.lower : undefined;
  if ((bound === "most" || bound === "least") && (tokens[quantity.to + 2]?.kind ?? "mark") === "mark") {
    Object.assign(quantity, { op: bound === "most" ? "<=" : ">=", to: quantity.to + 2 });
    return;
  }
  // The column's name may stand between, as in "85% yield or better".
  let end = quantity.to;
  while (end < quantity.to + 2 && /content|filler/.test(tokens[end]?.kind ?? "")) end++;
  const [joiner, word = "", next] = tokens.slice(end, end + 3).map(({ lower }) => lower);
  const trailing = after.get(word);
  const startsAnother =
    next === "than" ||
    tokens[end + 2]?.kind === "number" ||
    (end > quantity.to && tokens[end + 2]?.kind === "content") ||
    next === "to";
  if (
    trailing &&
    (joiner === "or" || (joiner === "and" && (!/er$/.test(word) || (tokens[end + 2]?.kind ?? "mark") === "mark"))) &&
    !startsAnother
  ) {
    Object.assign(
      quantity,
      { op: trailing },
      end === quantity.to ? { to: end + 2 } : { trailer: { from: end, to: end + 2 } },
    );
    return;
  }
  for (let from = Math.max(earliest, quantity.from - 6); from < quantity.from; from++) {
    const [phrase] = before.at(tokens, from);
    if (phrase?.to !== quantity.from) continue;
    const isNegated = from > earliest && /^(no|not)$/.test(tokens[from - 1]?.lower ?? "");
    Object.assign(quantity, {
      op: isNegated ? OPPOSITE[phrase.value] : phrase.value,
      from: isNegated ? from - 1 : from,
    });
    return;
  }
}

/** "Between 3 and 5 eV", "from 3 to 5 eV" and "3-5 eV" include both ends, which share the unit. */
function readRange(tokens: readonly Token[], low: ValueMention | undefined, high: ValueMention): void {
  if (!low || low.kind !== high.kind) return;
  const link = tokens
    .slice(low.to, high.core.from)
    .map(({ lower }) => lower)
    .join(" ");
  const opener = tokens[low.from - 1]?.lower;
  const isRange = link === "and" ? opener === "between" : /^(to|through|-|up to|until)$/.test(link);
  if (isRange && (low.op === "=" || tokens[low.from]?.lower === "within")) {
    const isReversed = (low.number ?? 0) > (high.number ?? 0) && (!low.unit || low.unit === high.unit);
    if (isReversed && link === "-") return;
    const isStrict = tokens[low.from - 2]?.lower === "strictly";
    const isExclusive = tokens.slice(high.to, high.to + 2).some(({ lower }) => lower === "exclusive");
    const [above, below] = isStrict || isExclusive ? [">", "<"] : [">=", "<="];
    Object.assign(low, { op: isReversed ? below : above, from: low.from - (opener === "between" ? 1 : 0) });
    Object.assign(high, { op: isReversed ? above : below, from: low.to, isUpperEnd: true });
  }
  const between = tokens
    .slice(low.to, high.from)
    .map(({ lower }) => lower)
    .join(" ");
  if (isRange || between === "or" || (/^(and|but)$/.test(between) && low.op !== "=" && high.op !== "="))
    low.unit ??= high.unit;
}
