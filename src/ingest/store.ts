import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type Column, type Holds, SOURCE_ROW, type Table } from "../catalog/table.ts";
import { type Database, queryAll } from "../db/database.ts";
import { literal, raw, sql } from "../db/sql.ts";
import { elementWithSymbol } from "../notation/elements.ts";
import { parseFormula } from "../notation/formula.ts";
import { cleanText } from "../notation/text.ts";
import { isUnit } from "../notation/units.ts";
import { numberOf } from "../notation/values.ts";

const MISSING = /^(|nan|n\.?a\.?|n\.d\.|-)$/i;
const LIMIT = /^([<>]=?) ?(\d+\.?\d*)$/;

/** Types a grid of text whose first row is the header, and writes it as Parquet. */
export async function storeGrid(
  database: Database,
  [header = [], ...body]: string[][],
  folder: string,
  path: string,
): Promise<Pick<Table, "rows" | "columns">> {
  const rows = body.map((cells, at) => ({ cells, at })).filter(({ cells }) => cells.some((cell) => cell.trim()));
  const physical = new Map<string, [type: string, cells: unknown[]]>([
    [SOURCE_ROW, ["BIGINT", rows.map(({ at }) => at + 2)]],
  ]);
  const columns = header.flatMap((name, at): Column[] => {
    const typed = rows.map(({ cells }) => cells[at] ?? "");
    const clean = typed.map(cleanText);
    if (clean.every((text) => text === "")) return [];
    const isNumber = clean.every(
      (text) => MISSING.test(text) || LIMIT.test(text) || (numberOf(text) !== undefined && !/^0\d/.test(text)),
    );
    const values = clean.map((text) => (isNumber ? (numberOf(text) ?? null) : text || null));
    const limits = isNumber ? clean.map((text) => LIMIT.exec(text)) : [];
    const limit = limits.some(Boolean) ? { sign: `s${at}`, bound: `b${at}` } : undefined;
    physical.set(`t${at}`, ["VARCHAR", typed]).set(`v${at}`, [isNumber ? "DOUBLE" : "VARCHAR", values]);
    if (limit)
      physical
        .set(limit.sign, ["VARCHAR", limits.map((one) => one?.[1])])
        .set(limit.bound, ["DOUBLE", limits.map((one) => one && Number(one[2]))]);
    const counts = new Map<string | number, number>();
    for (const value of values) if (value !== null) counts.set(value, (counts.get(value) ?? 0) + 1);
    const distinct = [...counts.keys()];
    const numbers = distinct.filter((value) => typeof value === "number").sort((a, b) => a - b);
    const unit = /(?:\(([^()]+)\)|, (\S+))$/
      .exec(name.trim())
      ?.slice(1)
      .find((text) => text && isUnit(text));
    const profile = {
      missing: values.filter((value) => value === null).length - limits.filter(Boolean).length,
      distinct: distinct.length,
      limits: limits.filter(Boolean).length,
      examples: [...counts]
        .sort((a, b) => b[1] - a[1])
        .slice(0, 8)
        .map(([value]) => (typeof value === "string" ? value.slice(0, 80) : value)),
      ...(isNumber
        ? { min: numbers[0], max: numbers.at(-1), isInteger: numbers.every(Number.isInteger) }
        : { longest: clean.reduce((most, text) => Math.max(most, text.length), 0) }),
    };
    const annotation = {
      unit,
      holds: isNumber ? undefined : holdsOf(distinct.map(String)),
      origin: "inferred",
    } as const;
    return [
      {
        name: name.trim(),
        type: isNumber ? "number" : "text",
        annotation,
        profile,
        stored: { value: `v${at}`, text: `t${at}`, limit },
      },
    ];
  });
  const lines = join(folder, "cells.jsonl");
  const entries = [...physical];
  await writeFile(
    lines,
    rows
      .map((_, at) => `${JSON.stringify(Object.fromEntries(entries.map(([name, [, cells]]) => [name, cells[at]])))}\n`)
      .join(""),
  );
  const types = raw(entries.map(([name, [type]]) => `${name}: '${type}'`).join(", "));
  await queryAll(
    database,
    sql`COPY (FROM read_json(${literal(lines)}, columns = {${types}})) TO ${literal(path)} (FORMAT parquet)`,
  );
  return { rows: rows.length, columns };
}

function holdsOf(texts: string[]): Holds | undefined {
  const most = (test: (text: string) => unknown): boolean => texts.filter(test).length >= 0.8 * texts.length;
  return most(elementWithSymbol) ? "element_symbol" : most(parseFormula) ? "formula" : undefined;
}
