// The cells of a setting's column come from many files, each with its own decimal mark and units.
import { type CellNumber, isMissingMark, readNumber } from "../../notation/cell-number.ts";
import { unitInHeader } from "../../notation/stated-unit.ts";
import { conversion, isUnit } from "../../notation/units.ts";
import { isLabelName } from "../layout/names.ts";
import type { ReadFile } from "./member.ts";
import type { Settings } from "./settings.ts";

const numberIn = (cell: string): CellNumber | undefined => readNumber(cell, ".") ?? readNumber(cell, ",");
const needs = (mark: "." | ",", cell: string): boolean =>
  readNumber(cell, mark) !== undefined && !readNumber(cell, mark === "." ? "," : ".");

/** Each member's settings, with a point for every decimal comma that its file bears out. */
export function withDecimalPoints(
  members: readonly (Pick<ReadFile, "conventions"> & { settings: Settings })[],
): Settings[] {
  const cells = [...new Set(members.flatMap(({ settings }) => Object.values(settings)))];
  if (!cells.some((cell) => /\d,\d/.test(cell))) return members.map(({ settings }) => settings);
  // Where no setting shows a mark, 1,250 is left to raise its doubt. Otherwise another file's mark would decide it.
  const isShown = cells.some((cell) => needs(".", cell) || needs(",", cell));
  return members.map(({ settings, conventions: { decimal, separator } = {} }) => {
    const own = Object.values(settings);
    const hasCommas = decimal ? decimal === "," : separator === ";" && isShown && !own.some((cell) => needs(".", cell));
    const pointed = (name: string, cell: string): string => {
      const number = cell.includes(",") ? readNumber(cell, ",") : undefined;
      // With no unit, 1,2 may be a list.
      const isDecimal = number && (hasCommas || (needs(",", cell) && (number.unit || unitInHeader(name))));
      return isDecimal ? cell.replace(/(?<=\d)\.(?=\d{3})/g, "").replace(/,(?=\d)/g, ".") : cell;
    };
    return Object.fromEntries(Object.entries(settings).map(([name, cell]) => [name, pointed(name, cell)]));
  });
}

export function unitsAmong(cells: readonly string[]): string[] {
  return [...new Set([...new Set(cells)].flatMap((cell) => numberIn(cell)?.unit ?? []))];
}

/** Whether a setting is a quantity that some files give as a word, such as "ambient". */
export function isQuantityWithWords(name: string, cells: readonly string[]): boolean {
  const stated = unitInHeader(name);
  const filled = [...new Set(cells)].filter((cell) => !isMissingMark(cell));
  const words = filled.filter((cell) => !numberIn(cell));
  const [first, ...others] = [...(stated ? [stated] : []), ...unitsAmong(filled)];
  const hasOneUnit = first !== undefined && isUnit(first) && others.every((unit) => conversion(unit, first));
  const isLabels = isLabelName({ at: 0, name, typed: name, unit: stated });
  return hasOneUnit && !isLabels && words.length > 0 && 2 * words.length <= filled.length;
}
