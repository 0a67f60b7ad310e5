// Calculations that need a second table, which has one row for each element, formula or material.
import { hasCounterpart } from "../../columns/similar-tables.ts";
import type { Link } from "../../templates/cross-table.ts";
import { Composer, need } from "../composer.ts";
import { type Draft, named, type Step } from "../draft.ts";
import { boundFilter } from "../filters.ts";
import type { Subject, Variable } from "../subject.ts";
import { isTellingCorrelation, someAverage, statisticOf } from "./figures.ts";

/** A table to join, with the words for it and for the table that joins it. */
export interface Reference {
  link: Link;
  subject: Subject;
  place: string;
  ownPlace: string;
}

/** The properties of elements by which people explain those of materials. */
const DESCRIPTOR = /electronegativity|radius|first ionization|electron affinity|work function|d-band/i;

interface Joined {
  join: Step & { join: string };
  /** Composes the part of the question that is about the other table. */
  other: Composer;
  property: Variable;
  /** The property's name in the plan. */
  column: string;
  /** Whose property it is: "the dopant". */
  owner: string;
  source: string;
}

function joined(composer: Composer, references: readonly Reference[]): Joined & Reference {
  const reference = composer.random.pick(need(references.length > 0 && references));
  const { link, subject, place } = reference;
  const { naming, keys: own, table } = composer.subject;
  const key = composer.choose(
    [...own, ...(naming && naming.column.profile?.distinct === table.rows ? [naming] : [])].filter(
      ({ name }) => name === link.join.column,
    ),
  );
  need(key.ascending.length > composer.subject.sample.size / 2);
  const other = new Composer(subject, composer.random);
  const descriptors = subject.outcomes.filter(
    ({ names }) => link.entity === "element" && DESCRIPTOR.test(names.join()),
  );
  const property = other.choose(
    (descriptors.length > 0 ? descriptors : subject.outcomes).filter(
      ({ name, names }) =>
        names.every((noun) => noun.split(" ").length <= 3) && !hasCounterpart(subject.table, name, table),
    ),
  );
  const keys = need(link.other.columns.get(link.join.equals)).cells;
  other.keep((row) => key.rowsWith.has(keys[row] ?? ""), 4);
  composer.takes("join");
  const asWritten = link.entity === "formula" ? ", matching formulas as written" : "";
  return {
    ...reference,
    join: { join: link.join.table, on: [{ column: key.name, equals: link.join.equals }] },
    other,
    property,
    column: `${link.join.table}.${property.name}`,
    owner: key === naming ? `the same ${composer.one}` : `the ${composer.say(key).replace(/^formula of the /, "")}`,
    source: `Take the ${other.say(property)} from ${place}${asWritten}.`,
  };
}

export function averageByReference(composer: Composer, references: readonly Reference[]): Draft {
  const outcome = composer.outcome();
  const { join, other, property, column, owner, source } = joined(composer, references);
  const bound = boundFilter(other, property, column);
  composer.takes(...other.skills, "filter");
  const [average, word] = someAverage(composer);
  const clause = owner.startsWith("the same")
    ? bound.clause
    : bound.clause.replace(/ is (?!.* is )/, ` of ${owner} is `);
  return {
    text: `${composer.askFor(statisticOf(word, composer.say(outcome)), [{ ...bound, clause, having: undefined, tail: undefined }])} ${source}`,
    filters: [bound],
    plan: (steps) => ({ steps: [join, ...steps], value: `${average}(${named(outcome.name)})` }),
    accepts: (answer, matched) => matched > 2 && answer !== 0,
  };
}

export function trendWithReference(composer: Composer, references: readonly Reference[]): Draft {
  const outcome = composer.outcome();
  const { join, other, property, column, owner, source } = joined(composer, references);
  composer.takes("correlation");
  return {
    text: `across the ${composer.many}, what is the Pearson correlation between the ${composer.say(outcome)} and the ${other.say(property)} of ${owner}? ${source}`,
    filters: [],
    plan: () => ({ steps: [join], value: `pearson(${named(outcome.name)}, ${named(column)})` }),
    accepts: (answer, matched) => matched > 5 && isTellingCorrelation(answer),
  };
}

/** Which candidates of the other table this one has tried, or has not. */
export function coverage(composer: Composer, references: readonly Reference[]): Draft {
  const { link, other, property, owner, place, ownPlace } = joined(composer, references);
  need(link.entity === "element" && !owner.startsWith("the same"));
  const bound = boundFilter(other, property);
  composer.takes(...other.skills, "count", "filter");
  const [keep, verb] = composer.anyOf(["unmatched", "never"] as const, ["matched", "also"] as const);
  return {
    text: `how many elements in ${place} ${verb} appear as ${owner} in ${ownPlace}? Count only those for which ${bound.clause}.`,
    filters: [bound],
    namesItsTable: true,
    plan: (steps) => ({
      table: link.join.table,
      steps: [
        ...steps,
        { join: composer.subject.table.name, on: [{ column: link.join.equals, equals: link.join.column }], keep },
      ],
      value: "count()",
    }),
    accepts: (answer) => Number(answer) > 1,
  };
}
