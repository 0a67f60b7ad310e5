import type { Catalog } from "../catalog/catalog.ts";
import { valuesStartingWith } from "../engine/find-values.ts";
import { parseFormula } from "../notation/formula.ts";
import { call, type Expression } from "../plan/tree.ts";
import { withQuery } from "../reader/candidates.ts";
import { replaced } from "../reader/grammar/expressions.ts";
import type { Candidate } from "../reader/reading.ts";
import { rewritten } from "../reader/requests/rewrite.ts";
import { nearest } from "../support/errors.ts";
import { listed } from "../support/words.ts";
import { absentLabelWarnings } from "./absent-labels.ts";

const MOST_SUGGESTIONS = 3;
const MOST_NEIGHBOURS = 400;

/** The column that a test holds against this value, if it does. */
function cellAgainst(test: Expression, value: string | number): Expression | undefined {
  const [cell, other] = test.kind === "call" ? test.of : [];
  return cell?.kind === "column" && other?.kind === "value" && other.value === value ? cell : undefined;
}

/** Warns of each value that occurs nowhere in its column, which a "no" or a zero would otherwise hide. */
export async function absenceWarnings(
  catalog: Catalog,
  { plan, absent }: Candidate,
  matched: number,
): Promise<string[]> {
  const labels = absent.some(({ value }) => typeof value === "string")
    ? await absentLabelWarnings(catalog, plan, {})
    : [];
  const numbers = absent.filter(({ value }) => typeof value === "number" && matched === 0);
  return [...labels, ...numbers.map(({ value, columns }) => `${value} occurs nowhere in ${listed(columns, "or")}.`)];
}

/** The same plan with a near value in place of one that is absent. These are offered, and never run in its place. */
export async function suggestionsFor(catalog: Catalog, candidate: Candidate): Promise<Candidate[]> {
  const missing = candidate.absent.find(({ value }) => typeof value === "string");
  if (!missing) return [];
  const wanted = String(missing.value);
  const symbols = [...(parseFormula(wanted)?.keys() ?? [])];
  const starts = [wanted.slice(0, -1), wanted.slice(0, -2), wanted.slice(0, 3), wanted.slice(0, 1), ...symbols];
  const found = await Promise.all(
    [...new Set(starts)].map((start) =>
      valuesStartingWith(catalog, catalog.table(candidate.table), start, MOST_NEIGHBOURS),
    ),
  );
  const values = [
    ...new Set(found.flat().flatMap(({ column, value }) => (missing.columns.includes(column) ? [String(value)] : []))),
  ];
  const sameElements = values.filter(
    (value) =>
      symbols.length > 0 && [...(parseFormula(value)?.keys() ?? [])].sort().join() === symbols.toSorted().join(),
  );
  return nearest(wanted, sameElements.length > 0 ? sameElements : values, MOST_SUGGESTIONS).map((value) => {
    const swap = (test: Expression): Expression | undefined => {
      const cell = cellAgainst(test, wanted);
      return cell && call("=", cell, { kind: "value", value });
    };
    return withQuery(candidate, rewritten(candidate.query, { test: (test) => [replaced(test, swap)] }));
  });
}
