// Questions that read like the others, and that the tables do not answer.
import type { Table } from "../../../catalog/table.ts";
import { compositionKey } from "../../../notation/formula.ts";
import { isRecorded } from "../../templates/check.ts";
import { type Composer, isAverageable, need } from "../composer.ts";
import { type Draft, literal, named } from "../draft.ts";
import { equalFilter, hasLevels, namedRow, someFilters } from "../filters.ts";
import { analogueOf } from "./claims.ts";
import { someAverage, statisticOf } from "./figures.ts";
import { askCell } from "./rows.ts";

/** What one might well have measured. Only those of which no table has a word are asked for. */
const OF_CATALYSTS = ["turnover frequency", "coke deposition", "metal dispersion"];
const OF_SOLIDS = ["permittivity", "resistivity", "hardness"];

function askAverage(composer: Composer, noun: string, filters: Draft["filters"]): [name: string, text: string] {
  const [average, word] = someAverage(composer);
  return [average, composer.askFor(statisticOf(word, noun), filters)];
}

/** A kind of material, at a standard setting at which only others were tried. */
export function untriedCombination(composer: Composer): Draft {
  const outcome = composer.outcome(isAverageable);
  const setting = composer.choose(composer.subject.settings.filter(hasLevels));
  const value = composer.valueOf(setting);
  need((setting.rowsWith.get(value)?.length ?? 0) > setting.ascending.length / 20);
  const level = equalFilter(composer, setting, value);
  const filters = [...someFilters(composer, 1, 3), level];
  need(!composer.rows.some(level.holds));
  const [average, text] = askAverage(composer, composer.say(outcome), filters);
  return {
    text,
    filters,
    plan: (steps) => ({ steps, value: `${average}(${named(outcome.name)})` }),
    unanswerable: "no_row",
  };
}

/** A real formula with one element changed for its like. */
export function absentCompound(composer: Composer): Draft {
  const { variable } = need(composer.subject.formulas);
  const outcome = composer.outcome();
  const formula = analogueOf(composer, `${composer.valueOf(variable)}`);
  need(formula.length > 3 && compositionKey(formula) && !variable.rowsWith.has(formula));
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
  // Nobody looks for another property in a table of just one or two.
  need(isCatalysis || (formulas && composer.subject.isThing && composer.subject.outcomes.length > 2));
  const property = composer.random.pick(isCatalysis ? OF_CATALYSTS : OF_SOLIDS);
  need(!isRecorded(tables, property));
  const row = formulas ? namedRow(composer) : undefined;
  const filters = row ? [row] : someFilters(composer, 1);
  need(row || filters[0]?.isOfMaterial);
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
