import { outerRelationsOf, stepsOf } from "../../plan/folds.ts";
import { call, column, type Query, type Relation } from "../../plan/tree.ts";
import { over, where } from "../grammar/expressions.ts";
import { type Built, made } from "../grammar/rule.ts";

/** More about rows that were listed says which is whose, by the name that the list gave them. */
export function namedAsBefore(query: Query, earlier: Query): Query {
  const [own, old] = [query, earlier].map((one) =>
    one.kind === "rows" && one.relation.kind === "project" ? one.relation : undefined,
  );
  const [name] = old?.columns ?? [];
  const isSameRows = own && old && own.input === old.input && !(old.input.kind === "top" && old.input.count === 1);
  if (!isSameRows || !name || own.columns.some((one) => one.name === name.name)) return query;
  return { kind: "rows", relation: { kind: "project", input: own.input, columns: [name, ...own.columns] } };
}

/** The rows that an earlier answer came from, which "those" and "it" refer to. */
export function rowsBehind(earlier: Query): Built<Relation>[] {
  const [relation] = outerRelationsOf(earlier);
  if (!relation) return [];
  const steps = stepsOf(relation);
  const end = steps.findIndex(({ kind }) => kind === "project" || kind === "aggregate");
  const [input = relation, head] = [steps[end - 1], steps[end]];
  const all = made(input, `behind ${head?.kind}`);
  if (input.kind === "top") return [all, made(input.input, "behind, before its ranking")];
  if (head?.kind !== "aggregate") return [all];
  const [result] = head.results.map(({ value }) => value);
  if (head.keys.length === 0 && result?.kind === "aggregate" && result.of[0] && /^(min|max)$/.test(result.name)) {
    const order = result.name === "max" ? "highest" : "lowest";
    return [all, made({ kind: "top", input, keys: [{ by: result.of[0], order }], count: 1 }, "behind the extreme")];
  }
  if (result?.kind === "aggregate" && result.name === "share")
    return [all, made(where(input, result.of), "behind the share")];
  const [key, other] = head.keys;
  if (!key || other || relation.kind !== "top") return [all];
  return [all, made(where(input, [call("=", key.value, over(relation, column(key.name)))]), "behind the best group")];
}
