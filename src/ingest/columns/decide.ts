import type { DateOrder } from "../../notation/cell-date.ts";
import { type DecimalMark, UNCALCULATED } from "../../notation/cell-number.ts";
import { conversion } from "../../notation/units.ts";
import { hint } from "../../support/command-hints.ts";
import { counted, listed } from "../../support/words.ts";
import type { Findings } from "../findings.ts";
import { type Heading, isLabelName } from "../layout/names.ts";
import { quoted, warning } from "../notes.ts";
import type { ReadOptions } from "../options.ts";
import type { Survey } from "./survey.ts";

/** How the cells of a column become values. */
export type Reading =
  | { type: "text" }
  | { type: "date"; order: DateOrder | "serial"; hasInstants?: boolean }
  | {
      type: "number";
      decimal: DecimalMark;
      unit?: string;
      /** The sign at which SQL may split a cell into its value and its uncertainty. */
      plusMinus?: string;
      /** How far, relative to its size, a number may be from the single-precision one that it was written for. */
      noise?: number;
    };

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
/** Things that come in whole numbers, unless they are averaged. */
const COUNT_NAME =
  /^(?!.*(mean|average|avg|\bper\b|rate|densit|\/|\b10|thousand|million))(.*[^a-z])?(counts?|number of|no\. of|qty|population|attendance|enroll?ment|votes|passengers|visitors|cases|cycles|anzahl)([^a-z]|$)/i;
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
export function decide(column: Surveyed, table: Conventions, options: ReadOptions, findings: Findings): Reading {
  const [{ heading, survey }, { notes }] = [column, findings];
  const name = `"${heading.name}"`;
  if (options.text?.includes(heading.name)) return TEXT;
  const isForced = options.number?.includes(heading.name) === true;
  if (survey.dates > survey.numbers && !isForced) return decideDates(column, table, options, findings);

  const { numbers, words, marked } = survey;
  if (survey.mayBeSerials && numbers > 0 && words.count + survey.dates === 0 && !heading.unit && !isForced) {
    const reading = findings.choose({
      id: `days:${heading.name}`,
      column: heading.name,
      why: `${name} holds five-digit numbers, which may be a spreadsheet's count of days since 1900.`,
      readings: [
        ["dates", "They are dates"],
        ["numbers", "They are numbers"],
      ],
    });
    if (reading === "dates") return { type: "date", order: "serial" };
  }
  const doubt = isForced ? undefined : reasonForLabels(column, table, options);
  if (doubt)
    notes.push(
      warning(
        `${name} was kept as text: ${doubt}. If they are amounts, read it as numbers ${hint("--number", heading.name)}.`,
      ),
    );
  if (doubt !== undefined) return TEXT;

  const unit = heading.unit ?? [...survey.units].sort((a, b) => b[1] - a[1])[0]?.[0];
  const withUnits = [...survey.units.values()].reduce((sum, count) => sum + count, 0);
  if (!heading.unit && withUnits > 0 && withUnits < numbers) {
    const why = `Only some cells of ${name} give a unit`;
    if (survey.units.size === 1) notes.push(`${why}, and all were taken to be in ${unit}.`);
    else {
      const readings: [string, string][] = [["commonest", `Cells without one are in ${unit}`]];
      findings.choose({
        id: `units:${heading.name}`,
        column: heading.name,
        why: `${why}, and they give several.`,
        readings,
      });
    }
  }
  if ([...survey.units.keys()].some((own) => own !== unit))
    notes.push(`Cells of ${name} in other units were converted to ${unit}.`);
  if (words.count + survey.dates > 0) {
    const where = words.count > 0 ? ` (${words.rows}, such as ${words.example})` : "";
    const strays = `${counted(words.count + survey.dates, "cell")} of other text${where}`;
    notes.push(
      warning(
        `${name} holds numbers and ${strays}, which meet no comparison. If they are labels, read it as text ${hint("--text", heading.name)}.`,
      ),
    );
  }
  if (marked.count > 0)
    notes.push(`Marks beside numbers in ${name}, as in ${marked.example}, do not change their values.`);
  const { noise } = survey.precision;
  if (noise) notes.push(`${name} passed through single precision, so its numbers were read without that noise.`);
  const decimal = decimalOf(column, table, options, findings);
  return { type: "number", decimal, unit, plusMinus: survey.plusMinus || undefined, noise };
}

/** Why a column is not numeric: undefined if it is, and empty where that needs no remark. */
function reasonForLabels({ heading, survey }: Surveyed, table: Conventions, options: ReadOptions): string | undefined {
  const { numbers, measured, labelLike, needs, units } = survey;
  const others = survey.words.count + survey.dates;
  const isLabels = isLabelName(heading);
  if (numbers === 0)
    return others > 0 || (survey.missing.count > 0 && !heading.unit && !survey.missing.example.includes(UNCALCULATED))
      ? ""
      : undefined;
  if (!heading.unit && (labelLike.padded > 0 || (labelLike.long > 0 && measured === 0))) return "";
  if (labelLike.exponent > 0 && !heading.unit && measured === 0) {
    if (isLabels) return "";
    if (labelLike.exponent === numbers && labelLike.oddExponent > 0) return "cells such as 2E3 may be ids";
  }
  const isMeasured = (heading.unit !== undefined || measured * 2 >= numbers) && !isLabels;
  if (others > 0 && (isLabels || numbers < NUMBERS_NEEDED[isMeasured ? "measured" : "other"] * (numbers + others))) {
    const isClose = numbers >= others && !isLabels && survey.words.count > 0;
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
  findings: Findings,
): DecimalMark {
  const { needs, twoWays } = survey;
  const own = needs["."] > 0 === needs[","] > 0 ? undefined : needs["."] > 0 ? "." : ",";
  const known = options.decimal ?? own ?? table.decimal;
  const guess = twoWays[","] && (table.separator === ";" || needs[","] > 0) ? "," : ".";
  // A lone point is a decimal point unless something hints at another convention.
  const doubtful = twoWays[","] || (table.separator === ";" || needs[","] > 0 ? twoWays["."] : "");
  if (needs["."] > 0 && needs[","] > 0)
    findings.notes.push(`"${heading.name}" mixes decimal points and commas, and both were read.`);
  if (known || !doubtful) return known ?? guess;
  const isWhole = survey.hasHundreds || (COUNT_NAME.test(heading.name) && !heading.unit);
  if (isWhole && !(twoWays[","] && twoWays["."])) return twoWays[","] ? "." : ",";
  const readings: ["point" | "comma", string][] = [
    ["point", "Decimal points, so 1,234 is 1234"],
    ["comma", "Decimal commas, so 1,234 is 1.234"],
  ];
  const reading = findings.choose({
    id: "decimal",
    column: heading.name,
    why: `In "${heading.name}", ${quoted(doubtful)} may have a decimal mark or a thousands mark.`,
    readings: guess === "." ? readings : readings.reverse(),
  });
  return reading === "point" ? "." : ",";
}

function decideDates(
  { heading, survey }: Surveyed,
  table: Conventions,
  options: ReadOptions,
  findings: Findings,
): Reading {
  const { dates, needsOrder, twoWayDate, words } = survey;
  const name = `"${heading.name}"`;
  const keepAsText = (reason: string): Reading => {
    findings.notes.push(warning(`${name} was kept as text: ${reason}.`));
    return TEXT;
  };
  const isRatio =
    survey.shortYears > 0 && !options.dateOrder && !/date|day|time|datum|(^|[ _])(on|at)$/i.test(heading.name);
  if (isRatio || words.count + survey.numbers > dates) return TEXT;
  if (words.count + survey.numbers > 0) {
    return keepAsText(
      `beside its dates it has ${words.example || "plain numbers"}. If that means missing, make it a missing mark ${hint("--missing")}`,
    );
  }
  const needed = (["dmy", "mdy"] as const).filter((order) => needsOrder[order] > 0);
  if (needed.length === 2) return keepAsText("some dates have the day first and some the month. Write them one way");
  const known = options.dateOrder ?? needed[0] ?? table.dateOrder;
  if (needed[0] && known !== needed[0])
    return keepAsText(
      `its dates fit only with the ${needed[0] === "dmy" ? "day" : "month"} first ${hint("--date-order", needed[0])}`,
    );
  const hasInstants = survey.offsets.size > 1 || undefined;
  if (known || !twoWayDate) return { type: "date", order: known ?? "dmy", hasInstants };
  const readings: [DateOrder, string][] = [
    ["dmy", "The day comes first"],
    ["mdy", "The month comes first"],
  ];
  // A log is far likelier to run on following days than on one day of following months.
  const [first, second] = survey.loggedFields;
  const order = findings.choose({
    id: "date-order",
    column: heading.name,
    why: `In ${name}, ${quoted(twoWayDate)} may have the day or the month first.`,
    readings: second.size > first.size ? readings.reverse() : readings,
  });
  return { type: "date", order, hasInstants };
}
