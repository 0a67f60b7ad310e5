import { looksLikeUnit } from "../../notation/stated-unit.ts";
import type { Row } from "../sources/grid.ts";
import { bareUnit } from "./header-rows.ts";
import { filledColumns, kindOf } from "./shape.ts";

const LEAST_RUN = 2;
const MOST_BANNER_ROWS = 6;
const PAGE = /\b(page|seite) \d/i;
const MARKER = /^\s*([[<]|#* ?(begin|start|data\b|xydata|results?\b))/i;

/**
 * How many rows are an instrument's settings or a run's details, found from below: the longest run of like rows is
 * the body, and the table starts at its header, or at the run itself where what stands above does not fit it.
 */
export function preambleLength(rows: readonly Row[]): number {
  const kinds = rows.map(({ cells }) =>
    cells
      .map((cell) => kindOf(cell).charAt(0))
      .join("")
      // Among words alone, "nm" is a name and no missing mark.
      .replace(/m/g, cells.some((cell) => kindOf(cell) === "value") || !cells.includes("nm") ? "v" : "w")
      .replace(/b+$/, ""),
  );
  let [start, length] = [0, 0];
  for (let at = 0, from = 0; at < rows.length; at++) {
    if (kinds[at] !== kinds[from]) from = at;
    // A list of `name, value` settings may be longer than the table, which comes after it.
    const isPlain =
      /^b*v{2,}$/.test(kinds[at] ?? "") && at - from + 1 > LEAST_RUN && !/^b*v+$/.test(kinds[start] ?? "");
    if (kinds[at]?.includes("v") && (at - from + 1 > length || (isPlain && kinds[start] === "wv")))
      [start, length] = [from, at - from + 1];
  }
  const [body = "", first] = [kinds[start], rows[start]];
  if (!first || length < LEAST_RUN || body.replaceAll("b", "").length < 2) return 0;
  const isNumeric = !body.includes("w");
  const isLone = (at: number): boolean => kinds[at] === "w";
  const isNames = (at: number): boolean => kinds[at] === body.replaceAll("v", "w");
  const isUnits = (at: number): boolean =>
    rows[at]?.cells.some((cell) => looksLikeUnit(bareUnit(cell))) === true &&
    kinds[at]?.length === body.length &&
    isNames(at - 1);
  const isMarker = (at: number): boolean => isLone(at) && MARKER.test(rows[at]?.cells[0] ?? "");
  // Rows above that fit the body are an earlier block of it, under a header of their own.
  const fits = (kind: string): boolean =>
    kind.length >= body.length && [...body].every((letter, at) => letter !== "v" || kind[at] === "v");
  const hasSettings = (end: number): boolean =>
    kinds.slice(0, end).some((kind) => kind.includes("v")) && !(isNumeric && kinds.slice(0, end).some(fits));

  // Two words over a marker such as [Data] are more likely the last setting than the header.
  const isUnderNames = isNames(start - 2) && (body.length > 2 || !isMarker(start - 1) || !hasSettings(start - 2));
  const lowest = isLone(start - 1) && isUnderNames ? start - 1 : start;
  const header = isUnits(lowest - 1) ? lowest - 2 : lowest - 1;
  if (isNames(header)) {
    const isGrouped = /^b+w/.test(kinds[header - 1] ?? "") && !kinds[header - 1]?.includes("v");
    const over = rows[header - 1];
    const isSetOff =
      isMarker(header - 1) && rows.slice(0, header - 1).every((row) => row.cells.join() !== rows[header]?.cells.join());
    const isBanner =
      over && ((kinds[header - 1]?.length ?? 0) > body.length || over.cells.some((cell) => PAGE.test(cell)));
    if (isGrouped || (isNumeric && kinds.slice(0, header).some(fits))) return 0;
    if (isBanner && header < MOST_BANNER_ROWS && !kinds.slice(0, header).includes(body)) return header;
    return hasSettings(header) && (isNumeric || (isSetOff && length * 2 > header)) ? header : 0;
  }
  const hasNames = kinds
    .slice(Math.max(0, start - 4), start)
    .some((kind) => kind.length === body.length && /^[bw]{3,}$/.test(kind));
  if (!isNumeric || hasNames || kinds.slice(0, start).some(fits) || length <= start / 4) return 0;
  const details = rows.slice(0, start).filter((row) => filledColumns(row).length > 1);
  const [record, widest] = [details.at(-1), Math.max(0, ...details.map((row) => filledColumns(row).length))];
  if (!record || details.length < 2 || kindOf(record.cells[body.indexOf("v")]) === "blank") return 0;
  const isSetApart = isLone(start - 1) || first.number > record.number + 1;
  // Words under a header are its units or descriptions, unless they are far wider than the numbers.
  const isWider = first.cells.length + (hasSettings(start) || isSetApart ? 0 : 1) < widest && !isUnits(start - 1);
  const isKeyed = details.every(({ cells: [key = ""] }) => /[:=]\s*$/.test(key));
  return isWider || (hasSettings(start) && (isKeyed || (isSetApart && details.length > 2))) ? start : 0;
}
