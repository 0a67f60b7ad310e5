import { roundingsOf } from "../../notation/typed-digits.ts";
import { conversion, convert } from "../../notation/units.ts";
import { significantDigits } from "../../support/digits.ts";
import { labelOf } from "../columns/labels.ts";
import type { Value } from "../columns/table-sample.ts";
import { withArticle } from "../templates/phrases.ts";
import { type Composer, need } from "./composer.ts";
import { type Filter, literal, named, slot } from "./draft.ts";
import { elementName } from "./rewording.ts";
import type { Subject, Variable } from "./subject.ts";

const ORDERS = {
  ">": { words: ["above", "over", "higher than", "greater than"], holds: (a: Value, b: Value) => a > b },
  "<": { words: ["below", "under", "lower than", "less than"], holds: (a: Value, b: Value) => a < b },
  ">=": { words: ["at least"], holds: (a: Value, b: Value) => a >= b },
  "<=": { words: ["at most", "no more than"], holds: (a: Value, b: Value) => a <= b },
};
/** Columns whose value can be given without their name. */
const TAILS: [label: RegExp, words: string][] = [
  [/^(\w+ )?support$/, "supported on"],
  [/^(preparation|synthesis) (method|route)$/, "whose material was prepared by"],
  [/^(reaction|operating) temperature$/, "run"],
];

/** So many conditions on what was set, or on what else was measured where nothing was. At least `fewest` rows are left. */
export function someFilters(composer: Composer, count: number, fewest = 4): Filter[] {
  const { categories, settings, outcomes, formulas, lists } = composer.subject;
  const filters: Filter[] = [];
  while (filters.length < count) {
    const free = (variables: Variable[]): boolean => variables.some((one) => !composer.used.has(one));
    const makers = [
      ...(free(categories) ? Array(3).fill(() => categoryFilter(composer, composer.choose(categories))) : []),
      ...(free(settings) ? Array(3).fill(() => settingFilter(composer, composer.choose(settings))) : []),
      ...(formulas && !composer.skills.has("formula") ? Array(2).fill(() => elementFilter(composer)) : []),
      ...(lists.some((list) => list.variables.every((one) => !composer.used.has(one)))
        ? Array(4).fill(() => listFilter(composer, someList(composer)))
        : []),
    ];
    if (makers.length === 0 && filters.length === 0 && free(outcomes))
      makers.push(() => boundFilter(composer, composer.outcome()));
    const filter: Filter = composer.random.pick(need(makers.length > 0 && makers))();
    const before = composer.rows.length;
    composer.keep(filter.holds, fewest);
    need(composer.rows.length < before);
    filters.push(filter);
    composer.takes("filter");
  }
  need(composer.rows.length >= fewest);
  return filters;
}

function tailOf({ subject, many }: Composer, { name }: Variable): string | undefined {
  const words = TAILS.find(([label]) => label.test(labelOf(subject.table, name).noun))?.[1];
  if (many !== "experiments") return words === "run" ? undefined : words?.replace("whose material was ", "");
  return words?.replace("supported on", "on catalysts supported on").replace("whose material was", "on samples");
}

/** The rows that have one value. */
export function equalFilter(composer: Composer, variable: Variable, value = composer.valueOf(variable)): Filter {
  const [noun, shown, tail] = [composer.say(variable), composer.quote(variable, value), tailOf(composer, variable)];
  const isNumber = typeof value === "number";
  need(!isNumber || significantDigits(value) <= 5);
  return {
    formula: `${named(variable.name)} = ${literal(value)}`,
    clause: `the ${noun} is ${shown}`,
    having: !isNumber ? `${shown} as the ${noun}` : isShort(noun) ? `${withArticle(noun)} of ${shown}` : undefined,
    tail: tail && `${tail} ${isNumber ? "at " : ""}${shown}`,
    holds: (row) => variable.cells[row] === value,
  };
}

function isShort(noun: string): boolean {
  return noun.split(" ").length <= 5 && !/ (of|at|in|to|from|with|above|during) |\d$/.test(noun);
}

function categoryFilter(composer: Composer, variable: Variable): Filter {
  const [value, other] = [composer.valueOf(variable), composer.valueOf(variable)];
  const isCommon = (one: Value): boolean => (variable.rowsWith.get(one)?.length ?? 0) > variable.ascending.length / 20;
  if (value === other || !isCommon(value) || composer.chance(0.6)) return equalFilter(composer, variable, value);
  composer.takes("logic");
  const [noun, column] = [composer.say(variable), named(variable.name)];
  const shown = composer.quote(variable, value);
  // Whether a row with no value is "other than" one is open to argument.
  if (variable.column.profile?.missing === 0 && variable.rowsWith.size <= 6 && composer.chance(0.4))
    return {
      formula: `${column} != ${literal(value)}`,
      clause: `the ${noun} is not ${shown}`,
      holds: (row) => variable.cells[row] !== value,
    };
  const either = `either ${shown} or ${composer.quote(variable, other)}`;
  return {
    formula: `${column} in (${literal(value)}, ${literal(other)})`,
    clause: `the ${noun} is ${either}`,
    having: `${either} as the ${noun}`,
    holds: (row) => variable.cells[row] === value || variable.cells[row] === other,
  };
}

function settingFilter(composer: Composer, variable: Variable): Filter {
  const zeros = variable.rowsWith.get(0)?.length ?? 0;
  if (zeros > variable.ascending.length / 2 && Number(variable.column.profile?.min) === 0) {
    const noun = composer.say(variable);
    const holds = (row: number): boolean => Number(variable.cells[row]) > 0;
    return {
      formula: `${named(variable.name)} > 0`,
      clause: `the ${noun} is above zero`,
      having: isShort(noun) ? `a nonzero ${noun}` : undefined,
      holds,
    };
  }
  const isLevel = variable.column.type === "number" && variable.rowsWith.size <= 12 && composer.chance(0.8);
  return isLevel ? equalFilter(composer, variable) : boundFilter(composer, variable);
}

/** A round number among the rows' values: as it is given, in `unit` if there is one, and in the column's own unit. */
export function roundValue(
  composer: Composer,
  variable: Variable,
  share: number,
  unit?: string,
): [given: Value, own: Value] {
  const rows = new Set(composer.rows);
  const ascending = variable.ascending.filter((row) => rows.has(row));
  const at = (part: number): Value => need(variable.cells[ascending[Math.floor(part * (ascending.length - 1))] ?? -1]);
  const cell = at(share);
  if (typeof cell === "string" || variable.role === "ordinal") return [cell, cell];
  const [there, back] = [conversion(variable.unit ?? "", unit ?? ""), conversion(unit ?? "", variable.unit ?? "")];
  const shown = (value: Value): number => (unit ? convert(Number(value), need(there)) : Number(value));
  const width = shown(at(0.9)) - shown(at(0.1));
  const rounded = [1, 2, 3, 4].map((digits) => Number(shown(cell).toPrecision(digits)));
  const given = need(rounded.find((value) => Math.abs(value - shown(cell)) <= width / 10));
  need(given === 0 || Math.abs(given) >= 1e-4);
  if (!unit) return [given, given];
  need(Math.abs(given) < 5000);
  // A converted bound that is a cell, or rounds to one, would leave that cell open to argument.
  const own = convert(given, need(back));
  const near = [own, ...roundingsOf(given, need(back))];
  const isSampledWhole = composer.subject.sample.size === composer.subject.table.rows;
  need(near.every((value) => !variable.rowsWith.has(value) && (isSampledWhole || value === own)));
  return [given, own];
}

/** A bound, or at times a range, that keeps some of the rows. `column` is its name in the plan. */
export function boundFilter(composer: Composer, variable: Variable, column = variable.name): Filter {
  const unit = composer.otherUnit(variable);
  const share = 0.15 + 0.7 * composer.random.fraction();
  const [given, own] = roundValue(composer, variable, share, unit);
  const [noun, tail] = [composer.say(variable), tailOf(composer, variable)];
  const shown = (value: Value): string => composer.quote(variable, value, unit ?? variable.unit);
  const below = composer.rows.filter((row) => (variable.cells[row] as Value) < own).length / composer.rows.length;
  need(below > 0.05 && below < 0.95);
  const filter = (formula: string, words: string, holds: (cell: Value) => boolean): Filter => ({
    formula: `${named(column)} ${formula}`,
    clause: `the ${noun} is ${words}`,
    having: isShort(noun) ? `${withArticle(noun)} ${/^(at|no) /.test(words) ? "of " : ""}${words}` : undefined,
    tail: tail && /^(above|below|between)/.test(words) ? `${tail} ${words}` : undefined,
    holds: (row) => variable.cells[row] !== null && holds(variable.cells[row] as Value),
  });
  if (share < 0.5 && variable.rowsWith.size > 12 && composer.chance(0.25)) {
    const [upper, ownUpper] = roundValue(composer, variable, share + 0.4, unit);
    need(upper > given);
    const words = `between ${slot(given)} and ${shown(upper)} inclusive`;
    return filter(
      `between ${literal(given, unit)} and ${literal(upper, unit)}`,
      words,
      (cell) => cell >= own && cell <= ownUpper,
    );
  }
  const op = composer.anyOf(">", ">", "<", "<", ">=", "<=");
  const inTime = { ">": "after", "<": "before", ">=": "no earlier than", "<=": "no later than" }[op];
  const words = variable.role === "ordinal" ? inTime : composer.random.pick(ORDERS[op].words);
  return filter(`${op} ${literal(given, unit)}`, `${words} ${shown(given)}`, (cell) => ORDERS[op].holds(cell, own));
}

export function someList(composer: Composer): Subject["lists"][number] {
  const list = composer.random.pick(composer.subject.lists);
  need(list.variables.length > 0 && list.variables.every((one) => !composer.used.has(one)));
  for (const one of list.variables.slice(0, 1)) composer.used.set(one, list.noun);
  return list;
}

/** The rows that have an element in any place of a list. */
export function listFilter(composer: Composer, { noun, names, variables }: Subject["lists"][number]): Filter {
  const variable = composer.random.pick(variables);
  const value = composer.valueOf(variable);
  const shown = composer.quote(variable, value);
  const role = /^element (on .*)$/.exec(noun)?.[1] ?? `as ${withArticle(noun.replace(/(?<=ion) element$/, ""))}`;
  composer.takes("logic");
  return {
    formula: `(${names.map((name) => `${named(name)} = ${literal(value)}`).join(" or ")})`,
    clause: `there is ${shown} ${role}`,
    tail: `containing ${shown} ${role}`,
    holds: (row) => variables.some(({ cells }) => cells[row] === value),
  };
}

/** The compounds that contain an element, or at times lack one. */
export function elementFilter(composer: Composer, mayLack = true): Filter {
  const { variable, elements, unclear } = need(composer.subject.formulas);
  const own = [...(elements[composer.random.pick(composer.rows)] ?? [])].filter((one) => !unclear.has(one));
  const symbol = composer.random.pick(need(own.length > 0 && own));
  const isCommon = composer.rows.filter((row) => elements[row]?.has(symbol)).length > composer.rows.length / 4;
  const lacks = mayLack && isCommon && variable.column.profile?.missing === 0 && composer.chance(0.4);
  composer.takes("formula", ...(lacks ? (["logic"] as const) : []));
  const name = slot(elementName(symbol));
  return {
    formula: `${lacks ? "not " : ""}${named(variable.name)} contains_element ${literal(symbol)}`,
    clause: `the formula ${lacks ? "has no" : "contains"} ${name}`,
    tail: lacks ? `free of ${name}` : `containing ${name}`,
    holds: (row) => elements[row]?.has(symbol) !== lacks,
  };
}

/** One row by its name, and the words for it. The engine must still find that no other row has the name. */
export function namedRow(composer: Composer, value?: Value): Filter & { words: string } {
  const naming = need(composer.subject.naming);
  composer.used.set(naming, composer.random.pick(naming.names));
  const name = value ?? composer.valueOf(naming);
  need((naming.rowsWith.get(name)?.length ?? 1) === 1);
  const shown = composer.quote(naming, name);
  const speaksForItself =
    naming.role === "category" && (naming.column.annotation.holds || /\p{L}{3}/u.test(String(name)));
  const kind = composer.subject.isThing ? composer.one : `the ${composer.one} with ${composer.say(naming)}`;
  return {
    formula: `${named(naming.name)} = ${literal(name)}`,
    clause: `the ${composer.say(naming)} is ${shown}`,
    words: speaksForItself ? shown : `${kind} ${shown}`,
    holds: (row) => naming.cells[row] === name,
  };
}
