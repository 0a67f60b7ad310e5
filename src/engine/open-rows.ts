import type { Catalog } from "../catalog/catalog.ts";
import { checkQuery } from "../plan/check/check.ts";
import type { CheckedRelation } from "../plan/checked.ts";
import { tablesOf } from "../plan/folds.ts";
import type { Relation } from "../plan/tree.ts";
import type { Frame } from "./compile/frame.ts";
import { compileRelation, compilingOf } from "./compile/relations.ts";
import { Scope } from "./scope.ts";

export function checkedRows(catalog: Catalog, relation: Relation): CheckedRelation {
  const query = checkQuery({ kind: "rows", relation }, catalog);
  if (query.kind === "rows") return query.relation;
  throw new RangeError("A relation gives rows");
}

/** The SQL of a relation that holds no inner value, for work that is not a plan's. */
export async function openRows(
  catalog: Catalog,
  rows: Relation,
  signal?: AbortSignal,
): Promise<{ scope: Scope; frame: Frame }> {
  const scope = new Scope(catalog, tablesOf({ kind: "rows", relation: rows }), signal);
  const relation = checkedRows(catalog, rows);
  return { scope, frame: await compileRelation(compilingOf(scope, relation), relation) };
}
