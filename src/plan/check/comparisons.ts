import { elementWithSymbol } from "../../notation/elements.ts";
import { parseFormula } from "../../notation/formula.ts";
import { cleanText } from "../../notation/text.ts";
import { beforeSinglePrecision, roundingsOf } from "../../notation/typed-digits.ts";
import { conversion, convert } from "../../notation/units.ts";
import { numberOf } from "../../notation/values.ts";
import { type Checked, callOf, constant } from "../checked.ts";
import { invalidPlan } from "../problems.ts";
import { limitOf } from "../values.ts";
import { aligned, type Operand } from "./units.ts";

const LIMIT = /^([<>]=?|[≤≥]) ?(.+)$/;
const ISO_DATE = /^\d{4}(-(0[1-9]|1[0-2])(-(0[1-9]|[12]\d|3[01])([T ]\d\d(:\d\d(:\d\d(\.\d+)?)?)?)?)?)?$/;

/** The operator that says the same with its sides swapped. */
export const MIRRORED: Record<string, string> = { "=": "=", "!=": "!=", ">": "<", "<": ">", ">=": "<=", "<=": ">=" };

const truth = (name: string, ...of: Checked[]): Checked => callOf(name, of, { type: "truth" });

/** `=`, `<` and the like. A fixed value takes the type and the unit of what it is held against. */
export function checkComparison(op: string, a: Operand, b: Operand): Checked {
  if (a.node.kind === "value" && b.node.kind !== "value") return checkComparison(MIRRORED[op] ?? op, b, a);
  const [left, right] = [a.node, b.node];
  if (left.type === "unknown" || right.type === "unknown") return truth(op, left, right);
  if (right.kind === "value") {
    const given = typeof right.value === "number" ? right.value : String(right.value);
    return left.type === "number" ? againstNumber(op, a, given, right.unit) : againstText(op, a, given, right.unit);
  }
  if (left.type !== right.type) {
    throw invalidPlan(`${a.name()} and ${b.name()} hold different types. Compare columns of one type.`);
  }
  if (left.type === "text" && op !== "=" && op !== "!=" && (left.kind !== "column" || right.kind !== "column")) {
    throw invalidPlan(`${a.name()} holds text, so "${op}" does not apply. Compare it with = or contains.`);
  }
  return truth(op, ...(left.type === "number" ? aligned(a, b) : [left, right]));
}

function againstNumber(op: string, a: Operand, given: string | number, unit: string | undefined): Checked {
  const inOwnUnit = (number: number): Checked =>
    aligned(a, { node: constant(number, { unit }), name: () => `${number}` })[1];
  const number = numberOf(given);
  const { origin, unit: own } = a.node;
  if (number !== undefined) {
    const change = origin && unit && own ? conversion(unit, own) : undefined;
    const noise = origin?.column.stored?.noise;
    const exact = truth(op, a.node, inOwnUnit(noise ? beforeSinglePrecision(number, noise) : number));
    return withRoundings(op, exact, a.node, [
      ...(change ? roundingsOf(number, change) : []).map((value) => ({ value })),
      ...convertedRoundings(number, unit ?? own, a.node),
    ]);
  }
  if (op !== "=" && op !== "!=")
    throw invalidPlan(`${a.name()} holds numbers, and "${given}" is not one. Give a number.`);
  // A cell that is no plain number can be asked for too: a limit by its sign and bound, and any other as typed.
  const [, sign = "", digits = ""] = LIMIT.exec(cleanText(String(given))) ?? [];
  const written = numberOf(digits);
  const bound = written === undefined ? undefined : inOwnUnit(written);
  const found =
    bound?.kind === "value"
      ? truth("is_limit", a.node, constant(limitOf(sign, Number(bound.value))))
      : truth("typed_as", a.node, constant(String(given).trim()));
  return op === "=" ? found : truth("differs", a.node, found);
}

/** A cell's value that counts as the given number. With `typedIn`, only in a cell that was typed in that unit. */
interface Rounding {
  value: number;
  typedIn?: string;
}

/** A stack in °C holds a file's 573 K as 299.85, which is at 300 °C as it would be in a table of its own. */
function convertedRoundings(number: number, unit: string | undefined, { origin, unit: own }: Checked): Rounding[] {
  if (!unit || !own) return [];
  return (origin?.column.stored?.typedUnits ?? []).flatMap((typedIn) => {
    const [there, back] = [conversion(unit, typedIn), conversion(typedIn, own)];
    return there && back ? roundingsOf(number, there).map((typed) => ({ value: convert(typed, back), typedIn })) : [];
  });
}

/** A cell typed as 1023 K is at 750 °C, and so neither above nor below it. */
function withRoundings(op: string, exact: Checked, cells: Checked, roundings: readonly Rounding[]): Checked {
  const takesEqual = ["=", ">=", "<="].includes(op);
  const tests = roundings.map(({ value, typedIn }) => {
    const test = truth(takesEqual ? "=" : "!=", cells, constant(value, { unit: cells.unit }));
    if (typedIn === undefined) return test;
    const isTyped = truth("typed_in", cells, constant(typedIn));
    return takesEqual ? truth("and", test, isTyped) : truth("or", test, truth("differs", cells, isTyped));
  });
  return tests.length > 0 ? truth(takesEqual ? "or" : "and", exact, ...tests) : exact;
}

function againstText(op: string, a: Operand, given: string | number, unit: string | undefined): Checked {
  if (unit) throw invalidPlan(`${a.name()} does not hold numbers, so it has no unit. Leave ${unit} out.`);
  const text = cleanText(String(given));
  if (a.node.type === "date" && !ISO_DATE.test(text)) {
    throw invalidPlan(`${a.name()} holds dates, and "${text}" is not one. Write it as 2024-03-31, 2024-03 or 2024.`);
  }
  if (a.node.type === "text" && op !== "=" && op !== "!=") {
    // Labels have an order only where they are numbers, such as the id 000007.
    const hasNumbers = a.node.origin?.column.profile?.examples.some((label) => numberOf(label) !== undefined);
    if (numberOf(text) === undefined || !hasNumbers) {
      throw invalidPlan(`${a.name()} holds text, so "${op}" does not apply. Compare it with = or contains.`);
    }
    return truth("label_order", a.node, constant(op), constant(text));
  }
  return truth(op, a.node, constant(text, { type: a.node.type }));
}

/** `contains`, `contains_element` and `same_formula`. */
export function checkSearch(op: string, a: Operand, b: Operand): Checked {
  if (a.node.type === "number") {
    throw invalidPlan(`${a.name()} holds numbers, so "${op}" does not apply. Compare it with =, > or <.`);
  }
  if (op === "same_formula" && !a.node.origin)
    throw invalidPlan(`"${op}" takes a table's own column, and not ${a.name()}.`);
  const sought = b.node;
  if (sought.kind === "scalar" && sought.type === "text" && op !== "contains_element") return truth(op, a.node, sought);
  if (sought.kind !== "value")
    throw invalidPlan(`"${op}" looks for fixed text, such as 'Co', and not for ${b.name()}.`);
  if (sought.unit) throw invalidPlan(`${a.name()} does not hold numbers, so it has no unit. Leave ${sought.unit} out.`);
  const text = cleanText(String(sought.value));
  if (op === "contains_element" && !elementWithSymbol(text)) {
    throw invalidPlan(`"${text}" is not an element. Give a symbol, such as Co.`);
  }
  if (op === "same_formula" && !parseFormula(text)) {
    throw invalidPlan(`"${text}" is not a chemical formula. Compare it with = instead.`);
  }
  return truth(op, a.node, constant(text));
}
