import { type CellNumber, readNumber } from "../../notation/cell-number.ts";
import { cleanCell } from "../columns/cells.ts";
import { isLabelName } from "../layout/names.ts";
import { kindOf } from "../layout/shape.ts";
import { quoted } from "../notes.ts";
import type { CellDetector } from "./detector.ts";

const MAY_BE_RANGE = /^\s*[-−~]?[\d.,]+ ?[^\d\s]{0,8} ?([-‐-―−~～〜…]|to|bis|\.\.\.?) ?[-−+]?[\d.,]+[^:/]{0,20}$/;
const JOINT = /(?<=[\dA-Za-z%°]) ?(?:-|~|〜|to|bis|\.\.\.?) ?(?=[-+]?[\d.,])/g;
const PAIR_NAME =
  /(?<![a-z])(ratio|parts|pages?|pp|score|season|years?|phone|cas|lot|version|rows?|bond|pair)(?![a-z])/i;
const BIN_NAME = /range|bin|class|group|fraction|interval|band|bracket|cut|mesh|sieve|depth/i;

/** A range as the grammar of numbers writes it, or else the cell. */
function rangeText(cell: string, isTemperature: boolean): string {
  if (!MAY_BE_RANGE.test(cell) || kindOf(cell) !== "word") return cell;
  const text = cleanCell(cell);
  for (const { 0: joint, index } of text.matchAll(JOINT)) {
    const [low, high] = [text.slice(0, index), text.slice(index + joint.length)];
    // Melting points are shortened: 201-3 is 201 to 203.
    const shared = isTemperature && /^\d{2,3}$/.test(low) ? low.length - (/^\d+/.exec(high)?.[0].length ?? 9) : 0;
    const range = `${low}..${low.slice(0, Math.max(0, shared))}${high}`;
    if (!/^0\d/.test(low) && (shared > 0 || !/^0\d/.test(high)) && numberOf(range)) return range;
  }
  return cell;
}

function numberOf(text: string): CellNumber | undefined {
  return readNumber(text, ".") ?? readNumber(text, ",");
}

/** 120-122 is a quantity between two ends, unless it is a label such as 1-2, or the name of a class such as 5-10. */
export const ranges: CellDetector = ({ heading, cells }, { findings, options }) => {
  const { name, unit } = heading;
  const dashed = cells.filter((cell) => MAY_BE_RANGE.test(cell) && kindOf(cell) === "word");
  if (dashed.length === 0 || options.text?.includes(name)) return undefined;
  const read = (cell: string): string => rangeText(cell, unit === "°C");
  const found = dashed.flatMap((cell) => numberOf(read(cell)) ?? []);
  const kinds = cells.map((cell) => kindOf(cell));
  const plain = kinds.filter((kind) => kind === "value").length;
  const words = kinds.filter((kind) => kind === "word").length - found.length;
  const hasUnit = unit !== undefined || found.some((range) => range.unit);
  // With no unit, 2-12 is more often a score, and 1997-2006 a term.
  const isClose = ({ value, upper = 0 }: CellNumber): boolean => upper <= 2 * value && !(value > 1500 && upper < 2100);
  const isPairs = plain === 0 && found.filter(isClose).length * 2 < found.length;
  const isLabels =
    isLabelName(heading) || (!hasUnit && (isPairs || PAIR_NAME.test(name) || found.length < 0.9 * dashed.length));
  const lows = new Set(found.map(({ value }) => value));
  const distinct = new Map(found.map((range) => [`${range.value} ${range.upper}`, range]));
  const touching = [...distinct.values()].filter(({ upper = 0 }) => lows.has(upper) || lows.has(upper + 1)).length;
  const isBins =
    plain === 0 && touching * 2 >= distinct.size && (BIN_NAME.test(name) || distinct.size * 2 <= found.length);
  const isForced = options.number?.includes(name);
  if (found.length === 0 || (!isForced && (isLabels || isBins || 2 * words > plain + found.length))) return undefined;
  findings.notes.push(`Cells of "${name}" such as ${quoted(dashed[0] ?? "")} are ranges.`);
  return { kind: "measures", read, changes: [] };
};
