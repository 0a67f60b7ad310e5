import { readDate } from "../../notation/cell-date.ts";
import { cleanText, sameText } from "../../notation/text.ts";
import type { Cell, Row } from "../../plan/answer.ts";
import type { GoldColumn, GoldGrid } from "./expected.ts";
import { columnNamedBy, spellingsOfLabel } from "./names.ts";
import { cleanLine, isSameQuantity, type Quantity, quantityAt } from "./quantities.ts";

/** A cell of a given answer, under its name if it has one. */
export interface GivenCell {
  name?: string;
  text: string | null;
  quantity?: Quantity;
  /** The column that its name, or the words before it, point to. */
  column?: GoldColumn;
}

const APPROXIMATELY = /^([~∼≈]|ca\.|approx\.?|approximately|about|roughly|around) ?/i;
const IDENTIFIES = /(^|[^a-z])(ids?|no|nr|n|#|index|row|rank|place|run|entry|sample|count|rows)([^a-z]|$)/;
const COUNTS = /(^|[^a-z])count([^a-z]|$)|^(n|rows|number)$|^(n|num|number[ _]of)[ _]/;
const ASKS_FOR_COUNT = /\bhow many\b|^count\b|\bthe (number|count) of\b/i;
const GUESSES = /guess|\balt|other|maybe|option|candidate|possib|second|\bor\b|answer|value|result/;
/** More columns than this, unasked, are a whole row and no choice from it. */
const MOST_UNEXPLAINED = 2;

/** The rows of an answer in JSON. A cell named `unit` is the unit of the row's number, and a name may end in one. */
export function givenRows(rows: readonly Row[], gold: GoldGrid): GivenCell[][] {
  return rows.map((row) => {
    const isUnitCell = (name: string): boolean =>
      /^units?$/i.test(name) && !gold.columns.some((column) => column.name === name);
    const rowUnit = Object.entries(row).find(([name]) => isUnitCell(name))?.[1];
    return Object.entries(row).flatMap(([name, cell]): GivenCell[] => {
      if (isUnitCell(name)) return [];
      const text = cell === null ? null : cleanLine(String(cell)).replace(/^(["'`])(.*)\1$/, "$2");
      const quantity = text === null ? undefined : wholeQuantity(text, gold.units);
      const isGoldName = gold.columns.some((column) => column.name === name);
      const stated = rowUnit ?? (isGoldName ? undefined : /[([]([^()[\]]+)[)\]]$/.exec(name)?.[1]);
      if (quantity && stated) quantity.unit ??= wholeQuantity(cleanLine(`1 ${stated}`), gold.units)?.unit;
      // The keys of a list are its positions.
      if (/^\d$/.test(name) && !isGoldName) return [{ text, quantity }];
      const isContext = gold.context.includes(name.toLowerCase());
      const column = quantity && !isContext ? columnNamedBy(name, gold) : undefined;
      return [{ name: name.toLowerCase(), text, quantity, column }];
    });
  });
}

function wholeQuantity(cell: string, units: readonly string[]): Quantity | undefined {
  const text = cell.replace(APPROXIMATELY, "").replace(/\.$/, "");
  return (["thousands", "decimal"] as const)
    .map((commas) => quantityAt(text, 0, commas, units))
    .find((quantity) => quantity?.text === text);
}

/** Whether each given row is a gold row of its own, in order where that counts, and no distinct gold row is left out. */
export function areGoldRows(rows: readonly GivenCell[][], gold: GoldGrid): boolean {
  const given = rows.filter((row) => row.some(({ text }) => text !== null));
  const firsts = new Map(gold.rows.map((row, at) => [JSON.stringify(row), at] as const).reverse());
  const distinct = new Set(firsts.values());
  const places = new Set(gold.places).size > 1 ? gold.places : undefined;
  if (given.length > gold.rows.length || given.length < (places ? gold.rows.length : distinct.size)) return false;
  const fits = gold.rows.map((row, at) =>
    given.flatMap((cells, other) => (places?.[at] === places?.[other] && isGoldRow(cells, row, gold) ? other : [])),
  );
  // A rounded number may fit two gold rows, so rows are paired by augmenting paths.
  const partners = new Map<number, number>();
  const pair = (at: number, tried = new Set<number>()): boolean =>
    (fits[at] ?? []).some((other) => {
      if (tried.has(other)) return false;
      tried.add(other);
      const holder = partners.get(other);
      return (holder === undefined || pair(holder, tried)) && partners.set(other, at);
    });
  if (![...distinct].every((at) => pair(at))) return false;
  for (const at of gold.rows.keys()) if (!distinct.has(at)) pair(at);
  return partners.size === given.length;
}

function isGoldRow(cells: readonly GivenCell[], row: readonly Cell[], gold: GoldGrid): boolean {
  const left = new Set(cells);
  const named = gold.columns.map(({ name }) => cells.find((cell) => cell.name === name.toLowerCase()));
  for (const cell of named) if (cell) left.delete(cell);
  let lastNumber = -1;
  const isWhole = gold.columns.every((column, at) => {
    const [wanted = null, own] = [row[at], named[at]];
    if (own) return isGoldCell(own, wanted, column);
    // Numbers are told apart by the words beside them, by their units, or else by their order.
    const hasOwnUnit = gold.columns.every((other) => other === column || other.unit !== column.unit);
    const isInPlace = (cell: GivenCell, place: number): boolean =>
      cell.column
        ? cell.column === column
        : typeof wanted !== "number" ||
          place > lastNumber ||
          (hasOwnUnit && !!column.unit && cell.quantity?.unit === column.unit);
    const claimants = typeof wanted === "number" ? claimantsOf(column, [...left], gold) : [...left];
    const found = cells.findIndex(
      (cell, place) => isInPlace(cell, place) && claimants.includes(cell) && isGoldCell(cell, wanted, column),
    );
    if (typeof wanted === "number") lastNumber = found;
    return found >= 0 && left.delete(cells[found] as GivenCell);
  });
  const rivals = [...left].filter((cell) => couldBeGuess(cell, gold));
  const isOwnColumn = ({ name }: GivenCell): boolean =>
    name !== undefined &&
    !GUESSES.test(name) &&
    gold.columns.every((column) => !(column.name.length > 2 && name.includes(column.name.toLowerCase())));
  const isChosen = named.every((cell) => cell && cell.name !== "value");
  return (
    isWhole && (rivals.length === 0 || (isChosen && rivals.length <= MOST_UNEXPLAINED && rivals.every(isOwnColumn)))
  );
}

/** The cells that may give a column's number. One named for what was asked is the answer, whatever stands beside it. */
function claimantsOf(column: GoldColumn, cells: readonly GivenCell[], gold: GoldGrid): readonly GivenCell[] {
  const isScalar = column.name === "value";
  const numbers = cells.filter(({ quantity }) => quantity);
  const counts = numbers.filter(({ name = "" }) => COUNTS.test(name));
  const isCount = isScalar
    ? column.isExact && ASKS_FOR_COUNT.test(gold.question)
    : COUNTS.test(column.name.toLowerCase());
  if (isCount && counts.length > 0) return counts;
  if (!isScalar || numbers.length < 2) return cells;
  const isLabel = ({ name = "" }: GivenCell): boolean =>
    IDENTIFIES.test(name) && !COUNTS.test(name) && !gold.context.includes(name);
  return numbers.every(isLabel) ? cells : cells.filter((cell) => !isLabel(cell));
}

/** Text beside a number is no guess at it, nor a number beside a name, nor a column that only says which row is meant. */
function couldBeGuess({ name, text, quantity }: GivenCell, gold: GoldGrid): boolean {
  if (text === null || !gold.columns.some(({ isNumber }) => isNumber === (quantity !== undefined))) return false;
  return name === undefined || !(gold.context.includes(name) || IDENTIFIES.test(name));
}

export function isGoldCell({ text, quantity }: GivenCell, wanted: Cell, column: GoldColumn): boolean {
  if (text === null || wanted === null) return text === wanted;
  if (typeof wanted === "number") return quantity !== undefined && isSameQuantity(quantity, wanted, column);
  if (/^\d{4}-\d\d/.test(wanted) && /\p{L}{3}/u.test(text)) return readDate(text, "dmy") === wanted;
  if (/^[<>]/.test(wanted) && text.replaceAll(" ", "") === wanted) return true;
  return sameText(text, wanted) || spellingsOfLabel(wanted, column).includes(cleanText(text));
}
