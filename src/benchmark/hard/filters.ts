// The conditions that people put: first a kind of material, and then how it was made or tested.
import { elementWithSymbol } from "../../notation/elements.ts";
import { significantDigits } from "../../support/digits.ts";
import type { Value } from "../columns/table-sample.ts";
import { withArticle } from "../templates/phrases.ts";
import { beyond, quantile, valuesOf } from "./bounds.ts";
import { type Composer, need } from "./composer.ts";
import { type Filter, literal, named, slot } from "./draft.ts";
import { kinOf } from "./kindred.ts";
import { elementName } from "./rewording.ts";
import type { Ingredient, Subject } from "./subject.ts";
import type { Variable } from "./variables.ts";

type List = Subject["lists"][number];

const TREATMENTS: Record<string, string> = {
  calcination: "calcined",
  annealing: "annealed",
  sintering: "sintered",
  ageing: "aged",
  aging: "aged",
  "solution-treatment": "solution-treated",
  reduction: "reduced",
  drying: "dried",
  milling: "milled",
  tempering: "tempered",
  austenitizing: "austenitized",
  crystallization: "crystallized",
};
const SELF_EVIDENT = /^((reaction|operating|test|total|measurement) )?(temperature|pressure)$/;
const CRYSTAL_SYSTEM =
  /^(cubic|tetragonal|orthorhombic|hexagonal|trigonal|rhombohedral|monoclinic|triclinic|amorphous)$/i;
const PREPARATION = /^(preparation|synthesis|processing)( method| route)?$|^route$/;
/** A setting with more values than this was varied freely, so no one of them is a standard condition. */
const MOST_LEVELS = 12;

/** A kind of material where the table has kinds, and then conditions. At least `fewest` rows are left. */
export function someFilters(composer: Composer, count: number, fewest = 4): Filter[] {
  const filters: Filter[] = [];
  while (filters.length < count) {
    const kinds = kindMakers(composer);
    const isKind =
      kinds.length > 0 &&
      (filters.length === 0 || composer.chance(0.3) || !composer.subject.settings.some(composer.mayUse));
    const filter = isKind ? composer.pick(kinds)() : conditionFilter(composer);
    const before = composer.rows.length;
    composer.keep(filter.holds, fewest);
    need(composer.rows.length < 0.8 * before);
    filters.push(filter);
    composer.takes("filter");
  }
  need(composer.rows.length >= fewest);
  return filters;
}

/** The ways to pick a kind of material, each as often as it should come up. */
function kindMakers(composer: Composer): (() => Filter)[] {
  const { categories, formulas, lists, ingredients } = composer.subject;
  const times = (count: number, isPossible: unknown, make: () => Filter): (() => Filter)[] =>
    isPossible ? Array(count).fill(make) : [];
  return [
    ...times(Math.min(4, categories.length), categories.some(composer.mayUse), () =>
      equalFilter(composer, composer.choose(categories)),
    ),
    ...times(
      4,
      lists.some(({ variables }) => variables.every(composer.mayUse)),
      () => listFilter(composer, someList(composer)),
    ),
    ...times(4, ingredients.length > 0, () => ingredientFilter(composer, someIngredient(composer))),
    ...times(2, formulas && lists.length === 0 && !composer.skills.has("formula"), () => compositionFilter(composer)),
  ];
}

/** What to put before a setting's value so that its column need not be named: "calcined at". */
function leadOf({ label }: Variable): string | undefined {
  const [, step = "", measure] = /^(\S+) (temperature|time|duration)$/.exec(label) ?? [];
  if (Object.hasOwn(TREATMENTS, step)) return `${TREATMENTS[step]} ${measure === "temperature" ? "at" : "for"}`;
  return SELF_EVIDENT.test(label) ? "at" : /^(\w+ )?pH$/.test(label) ? "at pH" : undefined;
}

/** Whether a setting was held at a few standard values, and is one that people state. */
export function hasLevels(variable: Variable): boolean {
  return leadOf(variable) !== undefined || (variable.rowsWith.size <= MOST_LEVELS && variable.unit !== undefined);
}

/** A standard value of a setting, or at times a limit on a temperature. */
function conditionFilter(composer: Composer): Filter {
  const { settings } = composer.subject;
  const usual = settings.filter(leadOf);
  const variable = composer.choose(usual.length > 0 ? usual : settings.filter(hasLevels));
  const lead = leadOf(variable);
  if (!lead || !/temperature/.test(variable.label) || variable.rowsWith.size < 6 || composer.chance(0.5))
    return equalFilter(composer, variable);
  const values = valuesOf(composer, variable);
  const end = variable.isOfMaterial ? composer.anyOf("highest", "lowest") : "lowest";
  const bound = beyond(composer, variable, end, [quantile(values, 0.2), quantile(values, 0.7)]);
  const words = bound.words.replace(/^at least (.*)/, "$1 or more");
  const tail = lead === "at" ? `at temperatures ${words}` : `${lead} ${words}`.replace(/ at (above|below)/, " $1");
  return { ...bound, tail, isOfMaterial: variable.isOfMaterial };
}

/** The rows that have one value. */
export function equalFilter(composer: Composer, variable: Variable, value = composer.valueOf(variable)): Filter {
  return {
    formula: `${named(variable.name)} = ${literal(value)}`,
    isOfMaterial: variable.isOfMaterial,
    holds: (row) => variable.cells[row] === value,
    ...(typeof value === "number" ? levelWords(composer, variable, value) : kindWords(composer, variable, value)),
  };
}

type Words = Pick<Filter, "tail" | "adjective" | "isName" | "isOfMaterial">;

function levelWords(composer: Composer, variable: Variable, value: number): Words {
  need(significantDigits(value) <= 4 && value !== 0);
  // Room temperature stands for no treatment.
  need(!(variable.isOfMaterial && /temperature/.test(variable.label) && (value <= 30 || value === 298)));
  const [lead, shown] = [leadOf(variable), composer.quote(variable, value)];
  return { tail: lead ? `${lead} ${shown}` : `with ${withArticle(composer.say(variable))} of ${shown}` };
}

function kindWords(composer: Composer, variable: Variable, value: string): Words {
  const { label, column } = variable;
  const [noun, shown] = [composer.say(variable), composer.quote(variable, value)];
  const joined = (ending: string): string | undefined => (/\s/.test(shown) ? undefined : `${shown}-${ending}`);
  need(column.annotation.holds !== "element_symbol" || elementWithSymbol(value));
  if (variable === composer.subject.studied)
    return composer.subject.isThing
      ? { tail: `of ${shown}`, isOfMaterial: true }
      : { tail: shown, isName: true, isOfMaterial: true };
  if (/\b(family|class|grade)$/.test(label)) return { tail: `of the ${shown} ${noun.split(" ").at(-1)}` };
  if (/\b(microstructure|structure type)$/.test(label))
    return { tail: `with the ${shown} ${noun.replace(/ type$/, "")}` };
  if (/^(\w+ )?(support|carrier)( type)?$/.test(label))
    return { tail: `supported on ${shown}`, adjective: joined("supported") };
  if (/^promoter\b/.test(label)) return { tail: `promoted with ${shown}`, adjective: joined("promoted") };
  if (label === "dopant") return { tail: `doped with ${shown}`, adjective: joined("doped") };
  if (PREPARATION.test(label) && !/^\p{Lu}{4,}$/u.test(value))
    return { tail: `prepared by ${methodWords(value, column.annotation.meaning)}` };
  if (variable.quotable.some((one) => CRYSTAL_SYSTEM.test(`${one}`))) {
    // Any other word among these is a slip.
    need(CRYSTAL_SYSTEM.test(value));
    return { tail: `with ${withArticle(value).split(" ")[0]} ${shown} structure`, adjective: shown };
  }
  const [, done] = /^(?:element|atom|metal|gas) (\w+ed)$/.exec(label) ?? [];
  if (done) return { tail: `with ${shown} ${done}` };
  const [, thing] = /^(lamp|reactor|electrode|cell) type$/.exec(noun) ?? [];
  return {
    tail: thing ? `with ${withArticle(value).split(" ")[0]} ${shown} ${thing}` : `with ${shown} as the ${noun}`,
  };
}

/** "impregnation", or "the hydrothermal route (HT)" where the column's meaning spells the code out. */
function methodWords(value: string, meaning = ""): string {
  const glossed = meaning.split(/[(,;] ?|\)/).find((part) => part.startsWith(`${value} `));
  const name =
    glossed?.slice(value.length).replace(/^[ =:]+/, "") ??
    value.replace(/^\p{Lu}(?=\p{Ll}+(ion|ing|al|ic|ate|id|-gel)\b|\p{Ll}+ \p{Ll}+ing$)/u, (first) =>
      first.toLowerCase(),
    );
  const words = /(tion|ing|sis|[A-Z])$/.test(name)
    ? slot(name)
    : `the ${slot(name)}${/(method|route|technique|process)$/.test(name) ? "" : " route"}`;
  return glossed ? `${words} (${slot(value)})` : words;
}

export function someList(composer: Composer): List {
  const list = composer.pick(
    composer.subject.lists.filter(({ variables }) => variables.length > 0 && variables.every(composer.mayUse)),
  );
  for (const one of list.variables.slice(0, 1)) composer.used.set(one, list.noun);
  return list;
}

/** The rows that have an element in any place of a list. */
function listFilter(composer: Composer, { noun, names, variables }: List, given?: string): Filter {
  const value = given ?? String(composer.valueOf(composer.pick(variables)));
  const shown = elementWithSymbol(value) ? composer.element(value) : slot(value);
  const site = /\b(\p{Lu})[- ]site/u.exec(noun)?.[1];
  const role = site
    ? `on the ${site} site`
    : /support/.test(noun)
      ? "in the support"
      : `as ${withArticle(noun.replace(/(?<=ion) element$/, ""))}`;
  composer.takes("logic");
  return {
    formula: `(${names.map((name) => `${named(name)} = ${literal(value)}`).join(" or ")})`,
    tail: /dopant/.test(noun) ? `doped with ${shown}${site ? ` ${role}` : ""}` : `with ${shown} ${role}`,
    adjective: composer.subject.lists.length === 1 ? `${shown}-containing` : undefined,
    isOfMaterial: true,
    holds: (row) => variables.some(({ cells }) => cells[row] === value),
  };
}

function someIngredient(composer: Composer, among = composer.subject.ingredients): Ingredient {
  const chosen = composer.choose(among.map(({ variable }) => variable));
  return need(among.find(({ variable }) => variable === chosen));
}

function ingredientFilter(composer: Composer, { variable, substance, role }: Ingredient, isThere = true): Filter {
  const shown = elementWithSymbol(substance) ? composer.element(substance) : slot(substance);
  const place = role.startsWith("in the ") ? ` ${role}` : "";
  const isPromoter = role === "promoter";
  const words: Words = !isThere
    ? { tail: `without ${shown}${isPromoter ? " as a promoter" : place}` }
    : place
      ? { tail: `with ${shown}${place}` }
      : isPromoter
        ? { tail: `promoted with ${shown}`, adjective: `${shown}-promoted` }
        : { tail: `containing ${shown}`, adjective: `${shown}-containing` };
  return {
    formula: `${named(variable.name)} ${isThere ? ">" : "="} 0`,
    isOfMaterial: variable.isOfMaterial,
    holds: (row) => variable.cells[row] !== null && Number(variable.cells[row]) > 0 === isThere,
    ...words,
  };
}

function someElement(composer: Composer): string {
  return composer.pick([...(need(composer.subject.formulas).elements[composer.pick(composer.rows)] ?? [])]);
}

function elementFilter(composer: Composer, symbol: string): Filter {
  const { variable, elements, unclear } = need(composer.subject.formulas);
  need(!unclear.has(symbol));
  composer.takes("formula");
  const shown = composer.element(symbol);
  return {
    formula: `${named(variable.name)} contains_element ${literal(symbol)}`,
    tail: `containing ${shown}`,
    adjective: `${shown}-containing`,
    isOfMaterial: true,
    holds: (row) => elements[row]?.has(symbol) === true,
  };
}

/** The compounds of an element, or at times those free of a very common one. */
function compositionFilter(composer: Composer): Filter {
  const { variable, elements } = need(composer.subject.formulas);
  const symbol = someElement(composer);
  const filter = elementFilter(composer, symbol);
  const isCommon = composer.rows.filter(filter.holds).length > composer.rows.length / 3;
  if (!isCommon || variable.column.profile?.missing !== 0 || composer.chance(0.6)) return filter;
  composer.takes("logic");
  const name = slot(elementName(symbol));
  return {
    formula: `not ${filter.formula}`,
    tail: `without ${name}`,
    adjective: `${name}-free`,
    isOfMaterial: true,
    holds: (row) => !elements[row]?.has(symbol),
  };
}

/** Two groups that someone would compare: one thing in place of its like, or with an ingredient and without. */
export function twoGroups(composer: Composer): [Filter, Filter] {
  const { categories, settings, formulas, lists, ingredients } = composer.subject;
  const withKin = (symbol: string, filterOf: (symbol: string) => Filter): [Filter, Filter] => [
    filterOf(symbol),
    filterOf(composer.pick(kinOf(symbol))),
  ];
  const byValue = (variable: Variable): [Filter, Filter] => {
    const [first, second] = [composer.valueOf(variable), composer.valueOf(variable)];
    const isAmongMany = variable.column.annotation.holds === "element_symbol" && variable.rowsWith.size > 6;
    need(!isAmongMany || kinOf(`${first}`).includes(`${second}`));
    return [equalFilter(composer, variable, first), equalFilter(composer, variable, second)];
  };
  const byList = (list: List): [Filter, Filter] =>
    withKin(`${composer.valueOf(composer.pick(list.variables))}`, (one) => listFilter(composer, list, one));
  const byIngredient = (first: Ingredient): [Filter, Filter] => [
    ingredientFilter(composer, first),
    composer.chance(0.5)
      ? ingredientFilter(composer, first, false)
      : ingredientFilter(
          composer,
          someIngredient(
            composer,
            ingredients.filter(({ role, variable }) => role === first.role && variable.isOfMaterial),
          ),
        ),
  ];
  const levels = settings.filter((one) => leadOf(one) && one.rowsWith.size <= MOST_LEVELS);
  const kinds = categories.filter(({ rowsWith }) => rowsWith.size < 100);
  const ways: [isPossible: unknown, make: () => [Filter, Filter]][] = [
    [kinds.length, () => byValue(composer.choose(kinds))],
    [levels.length, () => byValue(composer.choose(levels))],
    [lists.length, () => byList(someList(composer))],
    [ingredients.length, () => byIngredient(someIngredient(composer))],
    [
      formulas && !lists.length && !composer.skills.has("formula"),
      () => withKin(someElement(composer), (one) => elementFilter(composer, one)),
    ],
  ];
  const pair = composer.pick(ways.filter(([isPossible]) => isPossible))[1]();
  const [first = [], second = []] = pair.map(({ holds }) => composer.rows.filter(holds));
  // Things that mostly go together are no alternatives.
  const fewer = Math.min(first.length, second.length);
  need(fewer >= Math.min(15, 3 + composer.rows.length / 200) && first.filter(pair[1].holds).length < fewer / 4);
  return pair;
}

/** One row by its name, and the words for it. The engine must still find that no other row has the name. */
export function namedRow(composer: Composer, value?: Value): Filter & { words: string } {
  const naming = need(composer.subject.naming);
  composer.used.set(naming, composer.pick(naming.names));
  const name = value ?? composer.valueOf(naming);
  need((naming.rowsWith.get(name)?.length ?? 1) === 1);
  const { holds } = naming.column.annotation;
  const shown = holds === "element_symbol" ? slot(elementName(`${name}`)) : composer.quote(naming, name);
  const speaksForItself = /\p{L}{3}/u.test(`${name}`) || (naming.role === "category" && holds);
  const words = speaksForItself ? shown : `${composer.one} ${shown}`;
  return {
    formula: `${named(naming.name)} = ${literal(name)}`,
    tail: words,
    isName: true,
    words,
    holds: (row) => naming.cells[row] === name,
  };
}
