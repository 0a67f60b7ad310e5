import { type ColumnFacts, FEWEST_DIGITS } from "../../benchmark/answer-facts.ts";
import { looksLikeUnit } from "../../notation/stated-unit.ts";
import { cleanText } from "../../notation/text.ts";
import { conversion, isUnit } from "../../notation/units.ts";
import { ANSWER_TOLERANCE, sameValue } from "../../notation/values.ts";

/** A number as somebody wrote it. */
export interface Quantity {
  value: number;
  /** The significant digits that it shows. The zeros that end a whole number are not counted. */
  digits: number;
  unit?: string;
  text: string;
}

/** What a comma between digits is. */
export type CommaUse = "thousands" | "decimal" | "list";

const PLAIN = String.raw`\d+(?:\.\d+)?|\.\d+`;
const DIGITS: Record<CommaUse, string> = {
  thousands: String.raw`[1-9]\d{0,2}(?:(?:,\d{3})+|(?:[ ']\d{3})+)(?!\d)(?:\.\d+)?|${PLAIN}`,
  decimal: String.raw`0,\d+|\d+,(?!\d{3}(?!\d))\d+|${PLAIN}`,
  list: PLAIN,
};
const POWER = String.raw`[eE]([+-]?\d+)| ?[x×*·⋅] ?10 ?(?:\^|\*\*|(?=-)) ?[({]?([+-]?\d+)[)}]?`;
const UNCERTAINTY = String.raw` ?%? ?(?:±|\+/?-) ?[\d.]+`;
const NUMBERS = Object.fromEntries(
  Object.entries(DIGITS).map(([use, digits]) => [
    use,
    new RegExp(
      `([+-]?)(${digits})(?:${POWER})?(?: (thousand|million|billion)\\b)?(?:${UNCERTAINTY})?(?:-fold|[x×](?![ \\d]*\\d|\\w))?`,
      "y",
    ),
  ]),
) as Record<CommaUse, RegExp>;
const SCALE_WORDS: Record<string, number> = { thousand: 3, million: 6, billion: 9 };
const UNIT_WORDS =
  /^ ?((?:[^\s\d,;:|()[\]"=&](?:[^\s,;:|()[\]"=]|\([^\s()]*\)|(?<=\/)\([^()]*\))*(?: |$|(?=[,;:|()[\]"=]))){1,5})/;
// These are units too, and far more often words.
const PLAIN_WORD = /^(a|as|at|in|is|it|am|each|has|us|and|or|for|on|of|to|I)$/;

/** Text as it is scanned. Superscripts come first, since cleaning would turn 10⁵ into 105. */
export function cleanLine(text: string): string {
  return cleanText(text.replace(/(?<=10)[⁺⁻]?[⁰¹²³⁴-⁹]+/g, "^$&").replaceAll("º", "°"));
}

/** The quantity that starts at this place of a cleaned line. `known` are units that count even if they cannot be parsed. */
export function quantityAt(line: string, at: number, commas: CommaUse, known: readonly string[]): Quantity | undefined {
  const pattern = NUMBERS[commas];
  pattern.lastIndex = at;
  const [written, sign, figures = "", exponent, raised, scale = ""] = pattern.exec(line) ?? [];
  if (written === undefined) return undefined;
  const plain = commas === "decimal" ? figures.replace(",", ".") : figures.replace(/[, ']/g, "");
  const power = Number(exponent ?? raised ?? 0) + (SCALE_WORDS[scale] ?? 0);
  const shown = (plain.includes(".") ? plain.replace(".", "") : plain.replace(/0+$/, "")).replace(/^0+/, "");
  const rest = line.slice(at + written.length, at + written.length + 60);
  const [typed, unit] = unitStarting(rest, known) ?? [];
  const text = written + (typed ? rest.slice(0, rest.indexOf(typed) + typed.length) : "");
  // 3D and 2-propanol are words.
  if (!unit && /^-?\p{L}/u.test(rest)) return undefined;
  return { value: Number(`${sign}${plain}e${power}`), digits: shown.length, unit, text };
}

function unitStarting(text: string, known: readonly string[]): [typed: string, unit: string] | undefined {
  const words = UNIT_WORDS.exec(text)?.[1]?.trim().split(" ") ?? [];
  const end = words.findIndex((word) => PLAIN_WORD.test(word));
  for (let count = end < 0 ? words.length : end; count > 0; count--) {
    const unit = words
      .slice(0, count)
      .join(" ")
      .replace(/[.!?]+$/, "");
    const meant = unit === "" ? undefined : known.includes(unit) || isUnit(unit) ? unit : miscased(unit, known);
    if (meant) return [unit, meant];
    // A unit that does not convert must not pass for a word after the number.
    if (count === 1 && known.length > 0 && looksLikeUnit(unit)) return [unit, unit];
  }
  return undefined;
}

/** The unit that `Gpa` or `k` stands for, where it measures what the gold does. */
function miscased(typed: string, known: readonly string[]): string | undefined {
  const [lower, upper] = [typed.toLowerCase(), typed.toUpperCase()];
  const cases = [upper.slice(0, 2) + lower.slice(2), lower.charAt(0) + upper.charAt(1) + lower.slice(2)];
  return (
    known.find((unit) => unit.toLowerCase() === lower) ??
    cases.find((one) => known.some((unit) => conversion(one, unit)))
  );
}

/** Whether a quantity is the gold number, at the precision that it is given with, in any unit that converts. */
export function isSameQuantity({ value, digits, unit }: Quantity, gold: number, facts: ColumnFacts): boolean {
  const isPercentage = unit !== undefined && conversion(unit, "%")?.factor === 1;
  if (facts.isExact) return value === gold && !isPercentage;
  const isRounded = (exact: number): boolean => {
    if (sameValue(value, exact, ANSWER_TOLERANCE)) return true;
    // JSON drops the zeros of 50.0, so a short number is held to three digits, and not refused.
    const lastPlace = Math.floor(Math.log10(Math.abs(exact))) + 1 - Math.max(FEWEST_DIGITS, digits);
    return Math.abs(value - exact) <= 0.5000001 * 10 ** lastPlace;
  };
  if (unit === undefined) return isRounded(gold);
  if (!facts.unit) return (isPercentage && isRounded(100 * gold)) || (facts.unit === undefined && isRounded(gold));
  const change = conversion(facts.unit, unit);
  return change !== undefined && isRounded(gold * change.factor + (facts.isSpread ? 0 : change.offset));
}
