import { column, type Expression, type Named, type Query, type Relation } from "../../plan/tree.ts";
import { joined, keyOf, membersOf, named, replaced } from "../grammar/expressions.ts";

/** Changes to a query, each of which applies at any depth. */
export interface Rewrite {
  /** What stands in place of one of the conditions that must all hold. */
  test?(test: Expression): Expression[];
  /** What stands in place of a part of what is shown, calculated or ranked by. */
  measure?(part: Expression): Expression | undefined;
  step?(step: Relation): Relation;
}

/** A query with the changes made. What a step makes is named afresh, and later steps follow the new name. */
export function rewritten(query: Query, rewrite: Rewrite): Query {
  const tests = (test: Expression, names: Map<string, string>): Expression[] =>
    membersOf("and", expression(test, names, false)).flatMap((one) => rewrite.test?.(one) ?? one);

  const expression = (whole: Expression, names: Map<string, string>, isMeasure = true): Expression =>
    replaced(whole, (part) => {
      if (part.kind === "column" && names.has(part.name)) return column(names.get(part.name) ?? "");
      if ("relation" in part) return { ...part, relation: relation(part.relation)[0] };
      if (part.kind === "aggregate" && /^(share|every|some)$/.test(part.name)) {
        const kept = part.of.flatMap((test) => tests(test, names));
        return kept.length > 0 ? { ...part, of: [joined("and", kept)] } : part;
      }
      return isMeasure ? rewrite.measure?.(part) : undefined;
    });

  const relation = (step: Relation): [Relation, Map<string, string>] => {
    if (step.kind === "scan" || step.kind === "join") return [rewrite.step?.(step) ?? step, new Map()];
    const [input, names] = relation(step.input);
    const made = new Map<string, string>();
    const item = (old: Named): Named => {
      const value = expression(old.value, names);
      const fresh = keyOf(value) === keyOf(old.value) || old.name === "n" ? { ...old, value } : named(value);
      made.set(old.name, fresh.name);
      return fresh;
    };
    const done = (changed: Relation, known = names): [Relation, Map<string, string>] => [
      rewrite.step?.(changed) ?? changed,
      known,
    ];
    if (step.kind === "project") return done({ ...step, input, columns: step.columns.map(item) }, made);
    if (step.kind === "aggregate")
      return done({ ...step, input, keys: step.keys.map(item), results: step.results.map(item) }, made);
    if (step.kind !== "filter")
      return done({ ...step, input, keys: step.keys.map((key) => ({ ...key, by: expression(key.by, names) })) });
    const kept = tests(step.where, names);
    const [below, earlier] = input.kind === "filter" ? [input.input, [input.where]] : [input, []];
    return kept.length > 0
      ? done({ kind: "filter", input: below, where: joined("and", [...kept, ...earlier]) })
      : [input, names];
  };

  return query.kind === "rows"
    ? { ...query, relation: relation(query.relation)[0] }
    : { ...query, value: expression(query.value, new Map()) };
}
