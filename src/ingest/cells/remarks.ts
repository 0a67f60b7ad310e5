import { looksLikeUnit } from "../../notation/stated-unit.ts";
import { isLabelName } from "../layout/names.ts";
import { kindOf } from "../layout/shape.ts";
import { quoted } from "../notes.ts";
import type { CellDetector } from "./detector.ts";

const REMARK = /^(\s*[<>≤≥~]?\s*[-−]?\d[^()]{0,30}?) ?(?:\((\p{L}{3}[\p{L} .,-]{0,30})\)|,? (dec(?:omp)?\.?))\s*$/u;
const RANGE = /^\s*[\d.,]+ ?[-–] ?[\d.,]+( ?°C)?$/;
const FIRST_NUMBER = /^[^\p{L}\d]{0,3}?([-−]?\d+(?:[.,]\d+)?)(?![.,]?\d)/u;

/** "85 (isolated)" and "120-122 (dec.)" are measurements with a remark. */
export const remarks: CellDetector = ({ heading, cells }, { findings, options }) => {
  const { name, unit } = heading;
  const read = (cell: string): string => {
    const [, number = "", remark = ""] = (cell.length < 80 && REMARK.exec(cell)) || [];
    return (kindOf(number) === "value" || RANGE.test(number)) && !looksLikeUnit(remark) ? number : cell;
  };
  if (isLabelName(heading) || options.text?.includes(name)) return undefined;
  const remarked = cells.filter((cell) => !/\d$/.test(cell) && read(cell) !== cell);
  const [example] = remarked;
  if (example === undefined) return undefined;
  const hasUnit = unit !== undefined || remarked.every((cell) => /[%°]/.test(read(cell)));
  if (!hasUnit && cells.filter((cell) => kindOf(cell) === "value").length * 2 <= cells.length) return undefined;
  findings.notes.push(`Remarks in "${name}", as in ${quoted(example)}, are no part of its values.`);
  return { kind: "measures", read, changes: [] };
};

/** Among measurements, a cell that starts with a number and cannot be read must not just drop out of the answers. */
export const unreadNumbers: CellDetector = ({ heading: { name, unit }, cells }, { findings, options }) => {
  if (unit === undefined || options.text?.includes(name)) return undefined;
  const kinds = cells.map((cell) => kindOf(cell));
  const words = cells.filter((_, at) => kinds[at] === "word");
  const example = words.find((cell) => FIRST_NUMBER.test(cell));
  if (example === undefined || kinds.filter((kind) => kind === "value").length < 1.5 * words.length) return undefined;
  const reading = findings.choose({
    id: `unread:${name}`,
    column: name,
    why: `In "${name}", ${quoted(example)} starts with a number, but is not one.`,
    readings: [
      ["words", "Such cells give no number"],
      ["first", "Their first number counts"],
    ],
  });
  const read = (cell: string): string => (kindOf(cell) === "word" && FIRST_NUMBER.exec(cell)?.[1]) || cell;
  return reading === "first" ? { kind: "measures", read, changes: [] } : undefined;
};
