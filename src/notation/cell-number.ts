import { looksLikeUnit } from "./stated-unit.ts";
import { cleanText } from "./text.ts";

export type DecimalMark = "." | ",";

/** A number as a cell gives it. */
export interface CellNumber {
  value: number;
  /** Makes `value` the bound of a limit. */
  sign?: "<" | "<=" | ">" | ">=";
  /** Makes `value` the low end of a range. */
  upper?: number;
  uncertainty?: number;
  unit?: string;
  /** It came with a "~" or a footnote mark. */
  isMarked?: boolean;
}

/** Stands for a formula whose result is unknown. */
export const UNCALCULATED = "#CALC!";
/** Each language has its own: #DIV/0!, #WERT!, #¡VALOR!. A row of hashes is a number that did not fit its cell. */
const SPREADSHEET_ERROR = /^(#([¡¿]?\p{Lu}{3,12}(\/0)?[!?]|N\/[ADBV]|NV|#{3,})|Err:5\d\d)$/u;
const MISSING_MARK =
  /^(-+|[?/\\.*_]|\.\.\.|n[./ ]? ?[admr]\.?|[+-]?nan|<na>|nat|null|none|nil|missing|unknown|[+-]?(inf|infinity|∞)|b\.?d\.?l\.?|< ?(lod|loq|dl)|not? (detected|determined|measured|reported|available|applicable|data)|无)$/i;

/** Numbers that programs write for no value: rows of one digit, and the ends of a type's range. */
const CODE =
  /^(?:-9{2,}(?:[.,](?:9+|0+|25))?|-([78])\1{2,}(?:[.,]\d+)?|9{3,}(?:[.,](?:9+|0+))?|99[.,]9+|-?3276[78]|65535|-?214748364[78]|-?[\d.,]+e\+?(?:[23]\d|99|308))$/i;

/** The commonest cell that is no plain number, which spares the grammar. */
const PLAIN_UNCERTAIN = /^(-?\d+(?:\.\d+)?) ?± ?(\d+(?:\.\d+)?)$/;
const SUPERSCRIPTS = /[⁺⁻]?[⁰¹²³⁴-⁹]+/g;
const FOOTNOTE =
  /(?<=[\d)%]) ?(\*{1,3}|[†‡§]|\[[a-z](, ?[a-z])*\]|\^[a-z](,[a-z])*|[ʰ-ʸˡ-ˣᵃ-ᵛᶜᶠⁱⁿᶻ,]*[ʰ-ʸˡ-ˣᵃ-ᵛᶜᶠⁱⁿᶻ])$/u;
const APPROXIMATE = /^([~∼≈]|ca\.?|approx\.?|about) ?/i;
const SIGNS: Record<string, CellNumber["sign"]> = { "<": "<", ">": ">", "<=": "<=", ">=": ">=", "≤": "<=", "≥": ">=" };

const DIGITS: Record<DecimalMark, string> = {
  ".": String.raw`(?:[1-9]\d{0,2}(?:(?:,\d{3})+|(?:[ '’]\d{3})+)(?:\.\d+)?|\d+\.?\d*|\.\d+)`,
  ",": String.raw`(?:[1-9]\d{0,2}(?:(?:\.\d{3})+|(?:[ '’]\d{3})+)(?:,\d+)?|\d+(?:,\d+)?|,\d+)`,
};
// Without a caret or a sign, "x 103" is a lost superscript only after a fraction: 2x100 is a size.
const POWER = String.raw`(?:[eE](?<e>[+-]?\d+)|[dD](?<d>[+-]\d+)|(?: ?[x×X*·⋅∙] ?10(?: ?(?:\^|\*\*) ?[({]?(?<up>[+-]?\d+)[)}]?| ?(?<signed>-\d+)))|(?<=[.,]\d+) ?[x×] ?10(?<lost>[1-9]\d?))`;

function grammar(digits: string): RegExp {
  const error = `(?:${POWER.replace(/\(\?<\w+>/g, "(?:")})?`;
  return new RegExp(
    String.raw`^(?<limit>[<>]=?|[≤≥])? ?(?<open>\()?(?<minus>[+-] ?)?(?<digits>${digits})(?:(?:[eE]| ?[x×] ?10\^)(?<own>[+-]?\d+)(?= ?±))?` +
      String.raw`(?:\((?<last>\d{1,3})\)|(?<percent> ?%)? ?\(?± ?(?<error>${digits})(?<errorPower>${error})\)?)?` +
      String.raw`${POWER}?(?<after>-)?(?<unit> ?[^\d .,^+-].*| 1/.+)?$`,
  );
}
const GRAMMARS = { ".": grammar(DIGITS["."]), ",": grammar(DIGITS[","]) };

export function isSpreadsheetError(text: string): boolean {
  return SPREADSHEET_ERROR.test(text);
}

export function looksLikeCode(cell: string): boolean {
  return cell.length < 25 && CODE.test(cell.trim());
}

/** Whether cleaned text stands for "no value" among numbers or dates. Among labels it is a label. */
export function isMissingMark(text: string): boolean {
  return text === "" || MISSING_MARK.test(text) || SPREADSHEET_ERROR.test(text);
}

/** Reads `1,234.5`, `1.2×10⁻³`, `38 ± 2`, `3.2(4)`, `<0.1`, `2..3` and `300 K`. This is the whole grammar of numeric cells. */
export function readNumber(cell: string, decimal: DecimalMark): CellNumber | undefined {
  if (cell.length > 60) return undefined;
  if (cell.includes("..")) return readRange(cell, decimal);
  const [, middle, spread] = (decimal === "." && PLAIN_UNCERTAIN.exec(cell)) || [];
  if (middle) return { value: Number(middle), uncertainty: Number(spread) };
  const unmarked = cell.trim().replace(FOOTNOTE, "").replace(APPROXIMATE, "");
  // Superscripts come first, since cleaning would turn 10⁵ into 105.
  const text = cleanText(unmarked.replace(SUPERSCRIPTS, "^$&"))
    .replace(/\+\/?-/, "±")
    .replace(/^([<>≤≥]?=? ?[+-]?)10\^/, "$11×10^");
  const parts = GRAMMARS[decimal].exec(text)?.groups;
  if (!parts || !isWellFormed(parts, text)) return undefined;
  const plain = (digits = ""): string => digits.replace(decimal === "." ? /[, '’]/g : /[. '’]/g, "").replace(",", ".");
  const digits = plain(parts.digits);
  const errorPower = /[+-]?\d+(?=[)}]?$)/.exec(parts.errorPower?.replace(/^.*?[^eE+-]10(?=.)/, "") ?? "")?.[0];
  // In 1.2 ± 0.1 × 10^-3 the power is shared, and in 1.2 ± 3e-2 it is the error's own.
  const shared = /^[eE]/.test(parts.errorPower ?? "") ? undefined : errorPower;
  const power = Number(parts.own ?? parts.e ?? parts.d ?? parts.up ?? parts.signed ?? parts.lost ?? shared ?? 0);
  const value = Number(`${parts.minus?.startsWith("-") || parts.after ? "-" : ""}${digits}e${power}`);
  const unit = (parts.unit ?? parts.percent)?.trim();
  if (!Number.isFinite(value) || (unit && !looksLikeUnit(unit))) return undefined;

  const number: CellNumber = { value };
  if (parts.limit) number.sign = SIGNS[parts.limit];
  if (parts.error) number.uncertainty = Number(`${plain(parts.error)}e${errorPower ?? (parts.own ? 0 : power)}`);
  if (parts.last) number.uncertainty = Number(`${parts.last}e${power - (digits.split(".")[1]?.length ?? 0)}`);
  if (unit) number.unit = unit;
  if (unmarked !== cell.trim()) number.isMarked = true;
  return number;
}

function readRange(cell: string, decimal: DecimalMark): CellNumber | undefined {
  const ends = cell.split("..");
  const [low, high] = ends.length === 2 && !ends[1]?.startsWith(".") ? ends.map((end) => readNumber(end, decimal)) : [];
  if (!low || !high || low.value >= high.value || (low.unit && low.unit !== high.unit)) return undefined;
  if ([low, high].some((end) => end.sign || end.uncertainty !== undefined)) return undefined;
  return { ...high, value: low.value, upper: high.value };
}

function isWellFormed(parts: Record<string, string | undefined>, text: string): boolean {
  const { open, error, last, after, minus, digits = "", unit } = parts;
  // (111) is a facet and (3.2) an estimate or a debt; 85(92) is two numbers; 2- is a charge.
  if (open && !(error && text.includes(")"))) return false;
  if (last && !/[.,]/.test(digits) && last.length >= digits.length) return false;
  if (after && (minus || unit || !/[.,]\d/.test(digits))) return false;
  // 4A, 2H and 1s are names, so a single letter must stand apart, or be one of the commonest units.
  return !unit || !/^[A-Za-z]$/.test(unit) || /^[KVWh]$/.test(unit) || /[.,]/.test(digits);
}
