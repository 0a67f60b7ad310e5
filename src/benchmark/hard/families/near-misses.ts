// Questions that read like the others, and that the tables do not answer.
import type { Table } from "../../../catalog/table.ts";
import { compositionKey } from "../../../notation/formula.ts";
import { isRecorded } from "../../templates/check.ts";
import { type Composer, need } from "../composer.ts";
import { type Draft, literal, named } from "../draft.ts";
import { equalFilter, namedRow, someFilters } from "../filters.ts";
import { someAverage, statisticOf } from "./figures.ts";
import { askCell } from "./rows.ts";

/** What one might well have measured. Only those of which no table has a word are asked for. */
const OF_CATALYSTS = ["turnover frequency", "coke deposition", "acidity", "basicity"];
const OF_SOLIDS = ["permittivity", "resistivity", "hardness", "compressibility"];

function askAverage(composer: Composer, noun: string, filters: Draft["filters"]): [name: string, text: string] {
  const [average, word] = someAverage(composer);
  return [average, composer.askFor(statisticOf(word, noun), filters)];
}

/** Two settings that each occur, and never together. */
export function untriedCombination(composer: Composer): Draft {
  const { categories, settings } = composer.subject;
  const outcome = composer.outcome();
  // Two names may rule each other out, but anything could have been tried at another setting.
  const levels = settings.filter(({ rowsWith, unit }) => rowsWith.size <= 30 && !rowsWith.has(0) && unit);
  const filters = [composer.choose(categories.length > 0 ? categories : levels), composer.choose(levels)].map(
    (variable) => equalFilter(composer, variable),
  );
  need(!composer.rows.some((row) => filters.every(({ holds }) => holds(row))));
  const [average, text] = askAverage(composer, composer.say(outcome), filters);
  composer.takes("filter");
  return {
    text,
    filters,
    plan: (steps) => ({ steps, value: `${average}(${named(outcome.name)})` }),
    unanswerable: "no_row",
  };
}

/** A real formula with one element changed for that of another row. */
export function absentCompound(composer: Composer): Draft {
  const { variable } = need(composer.subject.formulas);
  const outcome = composer.outcome();
  const [real = "", other = ""] = [0, 1].map(() => String(composer.valueOf(variable)));
  const first = /^[A-Z][a-z]?/;
  const symbol = need(first.exec(other)?.[0]);
  const formula = real.replace(first, symbol);
  need(!real.includes(symbol) && real.length > 3 && compositionKey(formula));
  const row = { ...namedRow(composer, formula), formula: `${named(variable.name)} same_formula ${literal(formula)}` };
  composer.takes("lookup");
  return {
    text: askCell(composer, composer.say(outcome), row.words),
    filters: [row],
    plan: (steps) => ({ steps, value: named(outcome.name) }),
    unanswerable: "no_row",
  };
}

export function emptyCell(composer: Composer): Draft {
  const all = composer.rows;
  const outcome = composer.choose(composer.subject.outcomes.filter(({ column }) => column.profile?.missing));
  composer.rows = all;
  composer.keep((row) => outcome.cells[row] === null);
  const row = namedRow(composer);
  composer.takes("lookup");
  return {
    text: askCell(composer, composer.say(outcome), row.words),
    filters: [row],
    plan: (steps) => ({ steps, value: named(outcome.name) }),
    unanswerable: "empty_cell",
  };
}

export function unrecordedProperty(composer: Composer, tables: readonly Table[]): Draft {
  const { table, formulas } = composer.subject;
  const isCatalysis = /cataly/i.test(`${table.annotation.field} ${table.annotation.description}`) && !formulas;
  need(isCatalysis || formulas !== undefined);
  const property = composer.random.pick(isCatalysis ? OF_CATALYSTS : OF_SOLIDS);
  need(!isRecorded(tables, property));
  const row = composer.subject.naming && composer.chance(0.5) ? namedRow(composer) : undefined;
  const filters = row ? [row] : someFilters(composer, composer.anyOf(1, 2));
  if (row) composer.takes("lookup");
  const text = row ? askCell(composer, property, row.words) : askAverage(composer, property, filters)[1];
  return {
    text,
    filters,
    plan: (steps) => ({ steps, value: "count()" }),
    unanswerable: "no_column",
    lacking: property,
  };
}
