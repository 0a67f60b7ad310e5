import type { CellObject, WorkBook } from "@e965/xlsx";
import { requirePackage } from "../../support/common-js.ts";

interface Place {
  sheet: string;
  row: number;
  col: number;
}

type Value = CellObject["v"] | null;

/** Functions whose results do not depend on the machine, the day or the locale. */
const FUNCTIONS =
  /^(SUM|AVERAGE|MIN|MAX|COUNT|PRODUCT|SUMPRODUCT|ABS|SQRT|POWER|EXP|LN|LOG|LOG10|PI|SIN|COS|TAN|RADIANS|ROUND|IF|AND|OR|NOT)$/i;
const MOST_DEPTH = 100;
/** Cells read in all, which bounds the time that a sheet of running sums takes. */
const MOST_READS = 5_000_000;

/** Whether a formula has no result, or the stand-in of a script that asked for the workbook to be calculated again. */
export function lacksResult(cell: CellObject | undefined, book: WorkBook): cell is CellObject & { f: string } {
  if (!cell?.f) return false;
  const { CalcPr } = (book.Workbook ?? {}) as { CalcPr?: { fullCalcOnLoad?: string } };
  return cell.t === "z" || cell.v === undefined || (!cell.v && /^(1|true)$/.test(CalcPr?.fullCalcOnLoad ?? ""));
}

/** Works out the formulas that lack a result. It gives undefined for one that it cannot be sure of. */
export function formulaCalculator(book: WorkBook): (sheet: string, row: number, col: number) => Value {
  const Parser = requirePackage("fast-formula-parser");
  const results = new Map<CellObject, Value>();
  // A parser is busy while the cells that its formula names are worked out, so each depth has its own.
  const parsers: { parse(formula: string, place: Place): unknown }[] = [];
  let [depth, reads] = [0, 0];
  const dataOf = (sheet: string): (CellObject[] | undefined)[] => book.Sheets[sheet]?.["!data"] ?? fail();

  function valueAt({ sheet, row, col }: Place): Value {
    const cell = dataOf(sheet)[row - 1]?.[col - 1];
    if (reads++ > MOST_READS || cell?.t === "e") fail();
    if (!lacksResult(cell, book)) return !cell || (cell as CellObject).t === "z" ? null : (cell as CellObject).v;
    return calculated(cell, { sheet, row, col }) ?? fail();
  }

  function rangeAt({ sheet, from, to }: { sheet: string; from: Place; to: Place }): Value[][] {
    const rows = Math.min(to.row, dataOf(sheet).length) - from.row + 1;
    return Array.from({ length: rows }, (_, row) =>
      Array.from({ length: to.col - from.col + 1 }, (_, col) =>
        valueAt({ sheet, row: from.row + row, col: from.col + col }),
      ),
    );
  }

  function calculated(cell: CellObject & { f: string }, place: Place): Value {
    if (results.has(cell) || depth >= MOST_DEPTH) return results.get(cell);
    // Until it is known, a formula that comes back to this cell fails.
    results.set(cell, undefined);
    const names = [...cell.f.replace(/"[^"]*"/g, "").matchAll(/([\w.]+)\(/g)].map(([, name = ""]) => name);
    if (cell.F || !names.every((name) => FUNCTIONS.test(name))) return undefined;
    const functions = { MIN: extreme(Math.min), MAX: extreme(Math.max) };
    parsers[depth] ??= new Parser({ onCell: valueAt, onRange: rangeAt, functions });
    try {
      const result = parsers[depth++]?.parse(cell.f, place);
      if (typeof result === "number") results.set(cell, Number(result.toPrecision(15)));
      else if (typeof result === "string" || typeof result === "boolean") results.set(cell, result);
      else if (String(result) === "#DIV/0!") results.set(cell, "#DIV/0!");
    } catch {
      // The cell stays unknown, and the caller raises a doubt.
    }
    depth--;
    return results.get(cell);
  }

  return (sheet, row, col) => {
    const cell = dataOf(sheet)[row - 1]?.[col - 1];
    return lacksResult(cell, book) ? calculated(cell, { sheet, row, col }) : undefined;
  };
}

/** The parser has no MIN or MAX. */
function extreme(pick: (a: number, b: number) => number): (...parts: { value: unknown }[]) => number {
  return (...parts) => {
    const numbers = parts.flatMap(({ value }) => [value].flat(2)).filter((value) => typeof value === "number");
    return numbers.reduce((best, number) => pick(best, number), numbers[0] ?? 0);
  };
}

function fail(): never {
  throw new RangeError("The formula needs a cell whose value is unknown");
}
