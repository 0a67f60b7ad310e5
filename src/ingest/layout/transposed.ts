import { isMissingMark } from "../../notation/cell-number.ts";
import { looksLikeUnit, unitInHeader } from "../../notation/stated-unit.ts";
import { LIMITS } from "../limits.ts";
import { isBlank, type Merge, type Row } from "../sources/grid.ts";
import { bareUnit } from "./header-rows.ts";
import { filledColumns, isEmptyRow, kindOf, numberIn } from "./shape.ts";

/** A corner that speaks of the names below it, and so cannot name the samples beside it. */
const PROPERTIES =
  /^(propert(y|ies)|param(eter)?s?|characteristics?|attributes?|variables?|quantit(y|ies)|metrics?|measure(ment)?s?|features?|items?|specifications?|eigenschaft(en)?|性质|参数|项目)?$/i;
const UNITS = /^(units?|einheit|单位)$/i;
const STATISTICS =
  /^(values?|min|max|mean|average|median|sd|std|error|low|high|notes?|remarks?|comments?|source|method|ref|description|symbol)/i;

/** The rows of a table whose properties run down and whose samples run across, turned round. Lines around it stay. */
export function turned(all: readonly Row[], merges: readonly Merge[] = []): Row[] | undefined {
  const rows = all.filter((row) => !isEmptyRow(row));
  const isWide = (row: Row): boolean => filledColumns(row).length > 1;
  const [start, end] = [
    rows.findIndex((row) => filledColumns(row).length > 2 || (isWide(row) && isBlank(row.cells[0]))),
    rows.findLastIndex(isWide) + 1,
  ];
  const block = rows.slice(start, end).filter(isWide);
  if (start < 0 || block.length < 2 || block.length > LIMITS.columns) return undefined;
  const isInBlock = new Set(block);
  // Merged names mean a header of several rows, and hidden rows would be lost among the columns.
  if (merges.some(({ top }) => top === block[0]?.number) || block.some((row) => row.isHidden)) return undefined;
  const columns = [...new Set(block.flatMap(filledColumns))].sort((a, b) => a - b);
  const table = block.map(({ cells }) => columns.map((at) => cells[at]?.trim() ?? ""));
  if (!runsAcross(table)) return undefined;

  const flipped = columns.map((at, index): Row => {
    const native = new Set(block.flatMap((row, position) => (row.native?.has(at) ? [position] : [])));
    const struck = new Set(block.flatMap((row, position) => (row.struck?.has(at) ? [position] : [])));
    const doubts = block.flatMap((row, position) =>
      (row.doubts ?? []).flatMap((doubt) =>
        doubt.at === at ? [{ ...doubt, at: position }] : doubt.at === undefined ? [doubt] : [],
      ),
    );
    const cells = block.map((row) => row.cells[at] ?? "");
    if (index === 0 && PROPERTIES.test(cells[0]?.trim() ?? "")) cells[0] = "Sample";
    return { number: at + 1, cells, native, struck: struck.size > 0 ? struck : undefined, doubts };
  });
  const last = flipped.at(-1)?.number ?? 0;
  const around = rows.filter((row) => !isInBlock.has(row));
  return [...flipped, ...around.map((row, at) => ({ number: last + 2 + at, cells: [row.cells.join(" ").trim()] }))];
}

function runsAcross([top = [], ...rest]: string[][]): boolean {
  const hasUnitColumn = UNITS.test(top[1] ?? "");
  const first = hasUnitColumn ? 2 : 1;
  const samples = top.slice(first);
  const names = rest.map(([name = ""]) => name);
  const isNamed = names.every((name) => kindOf(name) === "word") && new Set(names).size === names.length;
  if (samples.length < 2 || !isNamed || samples.some((name) => isBlank(name) || UNITS.test(name))) return false;
  // A row of units says that the properties are the columns.
  if (UNITS.test(names[0] ?? "")) return false;
  if (samples.some((name) => STATISTICS.test(name) || unitOf(name))) return false;

  const units = rest.flatMap(([name = "", unit = ""]) => {
    if (!hasUnitColumn) return unitOf(name) ?? [];
    return looksLikeUnit(bareUnit(unit)) && !isMissingMark(unit) ? [unit] : [];
  });
  const kinds = rest.map(
    (cells) =>
      new Set(
        cells
          .slice(first)
          .map((cell) => kindOf(cell))
          .filter((kind) => kind === "value" || kind === "word"),
      ),
  );
  const valueRows = kinds.filter((seen) => seen.has("value") && seen.size === 1).length;
  const wordRows = kinds.filter((seen) => seen.has("word") && seen.size === 1).length;
  // Where rows mix words and numbers alike, it is the columns that are of one kind each.
  if (valueRows === 0 || (valueRows + wordRows) * 4 < 3 * rest.length) return false;
  const isAboutProperties = top[0] !== "" && PROPERTIES.test(top[0] ?? "");
  const kindsOfUnit = new Set([...units, ...(kindOf(top[1]) === "value" ? [unitOf(top[0] ?? "") ?? []].flat() : [])])
    .size;
  if (kindsOfUnit > 1 && units.length * 2 >= valueRows) return true;
  const isDate = (cell: string): boolean => kindOf(cell) === "value" && numberIn(cell) === undefined;
  const dateRows = rest.filter((cells) => cells.slice(first).every((cell) => /\d/.test(cell) && isDate(cell))).length;
  if (dateRows > 0 && dateRows < valueRows) return true;
  const isVariedWords = rest.some(
    (cells, at) => at > 0 && !kinds[at]?.has("value") && new Set(cells.slice(first)).size > 1,
  );
  const isSeries = new Set(samples.map((name) => name.replace(/(\d+|(?<![A-Za-z])[A-Z])$/, ""))).size === 1;
  if (isAboutProperties)
    return units.length > 0 || wordRows > 0 || (isSeries ? /^(prop|param|char)/i : /^prop/i).test(top[0] ?? "");
  if (isVariedWords) return units.length > 0 || (samples.length > 2 && (isSeries || top[0] === ""));
  return units.length > 0 && isSeries && kindOf(samples[0]) === "word" && units.length * 2 >= valueRows;
}

/** The unit of a quantity's name. "Pt 300 K" and "Ni (5 wt%)" name samples. */
function unitOf(name: string): string | undefined {
  const unit = unitInHeader(name);
  return unit && !/(?<![A-Za-z])\d[\d.]* ?$/.test(name.slice(0, name.lastIndexOf(unit))) ? unit : undefined;
}
