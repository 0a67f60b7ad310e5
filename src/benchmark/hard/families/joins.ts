// Calculations that need a second table, which has one row for each element, formula or material.
import { compositionKey } from "../../../notation/formula.ts";
import { hasCounterpart } from "../../columns/similar-tables.ts";
import type { Link } from "../../templates/cross-table.ts";
import { beyond, quantile, valuesOf } from "../bounds.ts";
import { Composer, isAverageable, need } from "../composer.ts";
import { type Draft, type Filter, named, narrowingBy, type Step } from "../draft.ts";
import { someFilters } from "../filters.ts";
import type { Subject } from "../subject.ts";
import { areRelated, type Variable } from "../variables.ts";
import { isTellingCorrelation, someAverage, someCorrelation, statisticOf } from "./figures.ts";

/** A table to join, with the words for it and for the table that joins it. */
export interface Reference {
  link: Link;
  subject: Subject;
  place: string;
  ownPlace: string;
}

/** The properties of elements by which people explain those of materials. */
const DESCRIPTOR = /electronegativity|(ionic|atomic) radius|work function|d-band/i;

interface Joined {
  /** The steps up to the join, and the filters among them. */
  steps: Step[];
  given: Filter[];
  /** Composes the part of the question that is about the other table. */
  other: Composer;
  property: Variable;
  /** The property's name in the plan. */
  column: string;
  /** Whose property it is: "dopant". Undefined for the row's own. */
  owner: string | undefined;
  /** "as given in the table of ...". */
  source: string;
}

/** A place in a list stands for the whole list only in the rows that have nothing else there. */
function keyOf(composer: Composer, column: string): Pick<Joined, "given" | "owner"> & { key: Variable } {
  const { naming, categories, lists, table } = composer.subject;
  const list = lists.find(({ names, variables }) => names[0] === column && names.length === variables.length);
  const own = naming?.column.profile?.distinct === table.rows && naming ? [naming] : [];
  const keys = list?.variables ?? [...categories.filter(({ isOfMaterial }) => isOfMaterial), ...own];
  const key = composer.choose(keys.filter(({ name }) => name === column));
  if (!list) return { key, given: [], owner: key === naming ? undefined : composer.say(key) };
  const site = /\b(\p{Lu})[- ]site/u.exec(list.noun)?.[1];
  const owner = site
    ? `${site}-site ${/dopant/.test(list.noun) ? "dopant" : "element"}`
    : list.noun.replace(/(?<=ion) element$/, "");
  const rest = list.variables.slice(1);
  // The plan must find every row that has one element, so none may have it in a later place, or twice.
  const isAstray = (row: number): boolean =>
    rest.some(({ cells }) => cells[row] !== null) &&
    new Set(list.variables.flatMap(({ cells }) => cells[row] ?? [])).size === 1;
  need(composer.subject.sample.size === table.rows && !composer.subject.rows.some(isAstray));
  const single: Filter = {
    formula: rest.map(({ name }) => `not ${named(name)} is present`).join(" and "),
    tail: `with a single ${owner}`,
    isOfMaterial: true,
    holds: (row) => rest.every(({ cells }) => cells[row] === null),
  };
  composer.keep(single.holds, 20);
  return { key, given: [single], owner };
}

/** People look beyond a table only to explain what it is chiefly about. */
function mainOutcome(composer: Composer): Variable {
  const most = Math.max(...composer.subject.outcomes.map(({ interest }) => interest));
  return composer.outcome((one) => isAverageable(one) && one.interest > 0.6 * most);
}

/** A join compares text, so it would miss the TiO2 that the other table writes as O2Ti. */
function isRespelt(own: readonly unknown[], others: readonly unknown[]): boolean {
  const keyOfFormula = (cell: unknown): string | undefined => compositionKey(String(cell));
  const [written, compositions] = [new Set(others), new Set(others.map(keyOfFormula))];
  return own.some((cell) => !written.has(cell) && keyOfFormula(cell) && compositions.has(keyOfFormula(cell)));
}

function joined(composer: Composer, outcome: Variable, references: readonly Reference[]): Joined {
  const { link, subject, place } = composer.pick(references);
  const { key, given, owner } = keyOf(composer, link.join.column);
  const other = new Composer(subject, composer.random);
  // A part's size, electronegativity or stability may explain the whole. Of the row itself, any related property may.
  const explains = (one: Variable): boolean =>
    !owner
      ? areRelated(outcome, one)
      : link.entity === "element"
        ? DESCRIPTOR.test(one.label) || !subject.outcomes.some(({ label }) => DESCRIPTOR.test(label))
        : !!one.quantity?.themes.includes("stability");
  const property = other.choose(
    subject.outcomes.filter(
      (one) =>
        isAverageable(one) &&
        explains(one) &&
        (owner || !hasCounterpart(subject.table, one.name, composer.subject.table)),
    ),
  );
  const keys = need(link.other.columns.get(link.join.equals)).cells;
  const present = new Set(composer.rows.map((row) => key.cells[row]));
  need(link.entity !== "formula" || !isRespelt([...present], keys));
  other.keep((row) => present.has(keys[row] ?? ""), 4);
  composer.takes("join");
  const source =
    link.entity === "element" && references.every((one) => one.link.entity !== "element" || one.subject === subject)
      ? "the table of element properties"
      : place;
  return {
    steps: [...narrowingBy(given), { join: link.join.table, on: [{ column: key.name, equals: link.join.equals }] }],
    given,
    other,
    property,
    column: `${link.join.table}.${property.name}`,
    owner,
    source: `as given in ${source}${link.entity === "formula" ? " under the same formula" : ""}`,
  };
}

export function averageByReference(composer: Composer, references: readonly Reference[]): Draft {
  const outcome = mainOutcome(composer);
  const { steps: joining, given, other, property, column, owner, source } = joined(composer, outcome, references);
  need(/radius/.test(property.label));
  const [end, values] = [composer.anyOf("highest", "lowest"), valuesOf(other, property)];
  const bound = beyond(other, property, end, [quantile(values, 0.3), quantile(values, 0.7)], column);
  composer.takes(...other.skills, "filter");
  const [average, word] = someAverage(composer);
  const when = `when the ${need(owner)} is ${end === "highest" ? "large" : "small"} (${other.say(property)} ${bound.words}, ${source})`;
  return {
    text: composer.among(given, `what is ${statisticOf(word, composer.say(outcome))} ${when}?`),
    filters: [bound],
    plan: (steps) => ({ steps: [...joining, ...steps], value: `${average}(${named(outcome.name)})` }),
    accepts: (answer, matched) => matched > 2 && answer !== 0,
  };
}

export function trendWithReference(composer: Composer, references: readonly Reference[]): Draft {
  const outcome = mainOutcome(composer);
  const { steps, given, other, property, column, owner, source } = joined(composer, outcome, references);
  const cause = `the ${other.say(property)}${owner ? ` of ${given.length > 0 ? "that element" : `the ${owner}`}` : ""}`;
  const filters = someFilters(composer, given.length > 0 ? 0 : composer.anyOf(0, 0, 0, 1), 10);
  const [name, whose] = someCorrelation(composer);
  return {
    text: composer.among(
      [...given, ...filters],
      `what is the ${whose} correlation between the ${composer.say(outcome)} and ${cause}, ${source}?`,
    ),
    filters,
    plan: (narrowing) => ({
      steps: [...narrowing, ...steps],
      value: `${name}(${named(outcome.name)}, ${named(column)})`,
    }),
    accepts: (answer, matched) => matched > 5 && isTellingCorrelation(answer),
  };
}

/** How far two collections of materials cover the same ones. */
export function overlap(composer: Composer, references: readonly Reference[]): Draft {
  const { link, subject, place, ownPlace } = composer.pick(references);
  need(link.entity !== "element" && subject.isThing && link.join.column === composer.subject.naming?.name);
  composer.takes("join", "count");
  const [keep, verb] = composer.anyOf(["unmatched", "are missing from"] as const, ["matched", "are also in"] as const);
  return {
    text: `how many of the ${subject.noun[1]} in ${place} ${verb} ${ownPlace}?`,
    remark: link.entity === "formula" ? "Compare the formulas as they are written." : undefined,
    filters: [],
    namesItsTable: true,
    plan: () => ({
      table: link.join.table,
      steps: [
        { join: composer.subject.table.name, on: [{ column: link.join.equals, equals: link.join.column }], keep },
      ],
      value: "count()",
    }),
    accepts: (answer) => Number(answer) > 1 && Number(answer) < subject.table.rows,
  };
}
