import type { ColumnFacts } from "../../benchmark/answer-facts.ts";
import { cleanText } from "../../notation/text.ts";
import { numberOf } from "../../notation/values.ts";
import type { Answer, Cell } from "../../plan/answer.ts";

/** All that fair scoring knows of a question. It is plain JSON, so that a dataset can carry it to other harnesses. */
export interface Expected {
  question: string;
  /** Null where the tables hold no answer. */
  answer: Answer | null;
  /** For each of the answer's columns. */
  facts?: ColumnFacts[];
  /** Where order counts, the place of each row. Rows that tie share one. */
  places?: number[];
  /** The columns that the question uses. One of them beside the answer identifies it, and is no second guess. */
  columns?: string[];
}

export interface GoldColumn extends ColumnFacts {
  name: string;
  isNumber: boolean;
}

/** A number or rows, as a grid whose numbers are numbers. */
export interface GoldGrid extends Omit<Expected, "answer" | "facts" | "columns"> {
  columns: GoldColumn[];
  rows: Cell[][];
  /** The names, in lower case, of the other columns that the question uses. */
  context: string[];
  units: string[];
}

export function gridOf({ answer, facts = [], columns: used = [], ...rest }: Expected): GoldGrid {
  const records = Array.isArray(answer) ? answer : [{ value: Number(answer) }];
  const names = Object.keys(records[0] ?? {});
  const rows = records
    .map((row) =>
      names.map((name) => row[name] ?? null).map((cell) => (cell === null ? null : (numberOf(cell) ?? cell))),
    )
    .filter((row) => row.some((cell) => cell !== null));
  const columns = names.map((name, at) => ({
    ...facts[at],
    name,
    isNumber: rows.some((row) => typeof row[at] === "number"),
  }));

  const context = used.filter((name) => !names.includes(name)).map((name) => name.toLowerCase());
  return { ...rest, columns, rows, context, units: facts.flatMap(({ unit }) => (unit ? cleanText(unit) : [])) };
}
