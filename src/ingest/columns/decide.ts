import type { DateOrder } from "../../notation/cell-date.ts";
import type { DecimalMark } from "../../notation/cell-number.ts";
import { conversion } from "../../notation/units.ts";
import { counted, listed } from "../../support/words.ts";
import type { Heading } from "../layout/names.ts";
import { quoted, warning } from "../notes.ts";
import type { ReadOptions } from "../options.ts";
import type { Survey } from "./survey.ts";

/** How the cells of a column become values. */
export type Reading =
  | { type: "text" }
  | { type: "date"; order: DateOrder | "serial" }
  | { type: "number"; decimal: DecimalMark; unit?: string };

export interface Surveyed {
  heading: Heading;
  survey: Survey;
}

/** What the options, or else all the columns together, say of a table's conventions. */
export interface Conventions {
  decimal?: DecimalMark;
  dateOrder?: DateOrder;
  separator?: string;
}

const TEXT: Reading = { type: "text" };
const LABEL_NAME =
  /(^|[^a-z])(id|well|plate|code|sample|batch|lot|name|label|run|entry|exp|no|refs?|facet|clone|compound)\.?$/i;
/** The share of a column's cells that must be numbers: less where they are plainly measurements. */
const NUMBERS_NEEDED = { measured: 0.6, other: 0.9 };

export function conventionsOf(columns: readonly Surveyed[], options: ReadOptions, separator?: string): Conventions {
  const surveys = columns.map(({ survey }) => survey).filter((one) => one.numbers + one.dates > one.words.count);
  const only = <T extends string>(choices: T[], isNeeded: (survey: Survey, choice: T) => unknown): T | undefined => {
    const needed = choices.filter((choice) => surveys.some((survey) => isNeeded(survey, choice)));
    return needed.length === 1 ? needed[0] : undefined;
  };
  return {
    decimal: options.decimal ?? only<DecimalMark>([".", ","], (survey, mark) => survey.needs[mark]),
    dateOrder: options.dateOrder ?? only<DateOrder>(["dmy", "mdy"], (survey, order) => survey.needsOrder[order]),
    separator,
  };
}

/** Decides a column's type from all its cells, and notes whatever a person should know of that. */
export function decide(column: Surveyed, table: Conventions, options: ReadOptions, notes: string[]): Reading {
  const { heading, survey } = column;
  const name = `"${heading.name}"`;
  if (options.text?.includes(heading.name)) return TEXT;
  const isForced = options.number?.includes(heading.name) === true;
  if (survey.dates > survey.numbers && !isForced) return decideDates(column, table, options, notes);

  const { numbers, words, marked } = survey;
  if (survey.mayBeSerials && numbers > 0 && words.count + survey.dates === 0 && !heading.unit && !isForced) {
    notes.push(
      warning(`${name} was read as a spreadsheet's day numbers, from 1900. If it is not, give --number ${name}.`),
    );
    return { type: "date", order: "serial" };
  }
  const doubt = isForced ? undefined : reasonForLabels(column, table, options);
  if (doubt) notes.push(warning(`${name} was kept as text: ${doubt}. To read numbers, give --number ${name}.`));
  if (doubt !== undefined) return TEXT;

  const unit = heading.unit ?? [...survey.units].sort((a, b) => b[1] - a[1])[0]?.[0];
  const withUnits = [...survey.units.values()].reduce((sum, count) => sum + count, 0);
  if (!heading.unit && withUnits > 0 && withUnits < numbers) {
    notes.push(
      warning(
        `Only some cells of ${name} give a unit, and all were taken to be in ${unit}. If not, give --text ${name}.`,
      ),
    );
  }
  if ([...survey.units.keys()].some((own) => own !== unit))
    notes.push(`Cells of ${name} in other units were converted to ${unit}.`);
  if (words.count + survey.dates > 0) {
    const where = words.count > 0 ? ` (${words.rows}, such as ${words.example})` : "";
    const strays = `${counted(words.count + survey.dates, "cell")} of other text${where}`;
    notes.push(
      warning(`${name} holds numbers and ${strays}, which meet no comparison. For labels, give --text ${name}.`),
    );
  }
  if (marked.count > 0)
    notes.push(`Marks beside numbers in ${name}, as in ${marked.example}, do not change their values.`);
  return { type: "number", decimal: decimalOf(column, table, options, notes), unit };
}

/** Why a column is not numeric: undefined if it is, and empty where that needs no remark. */
function reasonForLabels({ heading, survey }: Surveyed, table: Conventions, options: ReadOptions): string | undefined {
  const { numbers, measured, labelLike, needs, units } = survey;
  const others = survey.words.count + survey.dates;
  const isLabelName = LABEL_NAME.test(heading.name) && !heading.unit;
  if (numbers === 0) return others > 0 || (survey.missing.count > 0 && !heading.unit) ? "" : undefined;
  if (!heading.unit && (labelLike.padded > 0 || (labelLike.long > 0 && measured === 0))) return "";
  if (labelLike.exponent > 0 && !heading.unit && measured === 0) {
    if (isLabelName) return "";
    if (labelLike.exponent === numbers && labelLike.oddExponent > 0) return "cells such as 2E3 may be ids";
  }
  const isMeasured = (heading.unit !== undefined || measured * 2 >= numbers) && !isLabelName;
  if (others > 0 && (isLabelName || numbers < NUMBERS_NEEDED[isMeasured ? "measured" : "other"] * (numbers + others))) {
    const isClose = numbers >= others && !isLabelName && survey.words.count > 0;
    return isClose ? `beside its numbers it has ${survey.words.example} (${survey.words.rows})` : "";
  }
  const [first, ...rest] = [...(heading.unit ? [heading.unit] : []), ...units.keys()];
  if (first && rest.some((unit) => !conversion(unit, first))) {
    return `its units, ${listed([...new Set([first, ...rest])])}, do not convert`;
  }
  // Among decimal points, 1,2 is more often a list than a slip.
  if (needs[","] > 0 && !options.decimal && table.decimal !== "," && !heading.unit && table.separator !== ";") {
    return "its commas may be decimal marks or lists";
  }
  return undefined;
}

function decimalOf(
  { heading, survey }: Surveyed,
  table: Conventions,
  options: ReadOptions,
  notes: string[],
): DecimalMark {
  const { needs, twoWays } = survey;
  const own = needs["."] > 0 === needs[","] > 0 ? undefined : needs["."] > 0 ? "." : ",";
  const known = options.decimal ?? own ?? table.decimal;
  const guess = twoWays[","] && (table.separator === ";" || needs[","] > 0) ? "," : ".";
  // A lone point is a decimal point unless something hints at another convention.
  const doubtful = twoWays[","] || (table.separator === ";" || needs[","] > 0 ? twoWays["."] : "");
  if (!known && doubtful) {
    const reading = doubtful.includes(guess) ? "a decimal mark" : "a thousands mark";
    const remedy = `If not, give --decimal "${guess === "." ? "," : "."}".`;
    notes.push(warning(`In "${heading.name}", ${quoted(doubtful)} was taken to have ${reading}. ${remedy}`));
  }
  if (needs["."] > 0 && needs[","] > 0)
    notes.push(`"${heading.name}" mixes decimal points and commas, and both were read.`);
  return known ?? guess;
}

function decideDates(
  { heading, survey }: Surveyed,
  table: Conventions,
  options: ReadOptions,
  notes: string[],
): Reading {
  const { dates, needsOrder, twoWayDate, words } = survey;
  const name = `"${heading.name}"`;
  const keepAsText = (reason: string): Reading => {
    notes.push(warning(`${name} was kept as text: ${reason}.`));
    return TEXT;
  };
  const isRatio =
    survey.shortYears > 0 && !options.dateOrder && !/date|day|time|datum|(^|[ _])(on|at)$/i.test(heading.name);
  if (isRatio || words.count + survey.numbers > dates) return TEXT;
  if (words.count + survey.numbers > 0) {
    return keepAsText(
      `beside its dates it has ${words.example || "plain numbers"}. If that means missing, give --missing`,
    );
  }
  const needed = (["dmy", "mdy"] as const).filter((order) => needsOrder[order] > 0);
  if (needed.length === 2) return keepAsText("some dates have the day first and some the month. Write them one way");
  const order = options.dateOrder ?? needed[0] ?? table.dateOrder ?? orderOfLog(survey, name, notes);
  if (needed[0] && order !== needed[0]) return keepAsText(`its dates fit only --date-order ${needed[0]}`);
  if (!order && twoWayDate)
    return keepAsText(`${quoted(twoWayDate)} can be read two ways. Give --date-order dmy or mdy`);
  return { type: "date", order: order ?? "dmy" };
}

/** Timestamps come from a log, which is far likelier to run on following days than on one day of following months. */
function orderOfLog(
  { loggedFields: [first, second], twoWayDate }: Survey,
  name: string,
  notes: string[],
): DateOrder | undefined {
  const order = first.size > 2 && second.size === 1 ? "dmy" : second.size > 2 && first.size === 1 ? "mdy" : undefined;
  const note = `In ${name}, ${quoted(twoWayDate)} was read with the ${order === "dmy" ? "day" : "month"} first, which puts all its times in one month.`;
  if (order) notes.push(warning(`${note} If that is wrong, give --date-order.`));
  return order;
}
