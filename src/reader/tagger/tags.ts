import { columnsIn, expressionsOf, outerRelationsOf, partsOf, stepsOf } from "../../plan/folds.ts";
import type { Expression, Query, Relation } from "../../plan/tree.ts";
import type { Part, Placed } from "../grammar/meanings.ts";
import { descendantsOf, type Phrase } from "../grammar/rule.ts";
import type { Head } from "./network.ts";

/** What a reading says of a word, or at -1 of the whole question, in terms that the tagger can judge. */
export type Tag = readonly [head: Head, at: number, label: string];

export const SKIPPED = "skipped";

function roleOf(part: Part): string {
  if (part.role === "condition") {
    const { sort, isAggregate, measure } = part.condition;
    if (isAggregate) return sort === "refers" ? "refers groups" : "tests groups";
    return /refers|has|lacks|denied|mixed/.test(sort) ? sort : measure?.cover ? "tests" : "tests unnamed";
  }
  if (part.role !== "measure") return part.role;
  const { value } = part.measure;
  return value.kind === "aggregate"
    ? `${value.name} ${value.of.length}`
    : value.kind === "column"
      ? "measure"
      : "formula";
}

/** The role of each word that a part of the request takes. */
export function rolesIn(whole: Phrase<Part[]>): Tag[] {
  const role = [...new Set(whole.meaning.map(roleOf))].join(", ");
  return descendantsOf(whole).flatMap(({ tokens, category }) =>
    tokens.map((at): Tag => ["role", at, `${role}: ${/^(measure|values|rows)$/.test(category) ? category : "cue"}`]),
  );
}

const aggregatesIn = (expression: Expression): Expression[] =>
  partsOf(expression).filter(({ kind }) => kind === "aggregate");

function shapeOf(query: Query, steps: readonly Relation[]): string {
  const marks = steps.flatMap((step) => {
    if (step.kind === "top") return step.count === 1 ? "best" : "top";
    if (step.kind === "filter") return step.input.kind === "aggregate" ? "having" : [];
    if (step.kind !== "aggregate") return step.kind === "sort" || step.kind === "pareto" ? step.kind : [];
    const names = step.results.flatMap(({ value }) =>
      aggregatesIn(value).map(
        (one) => /^(count|share|every|some)/.exec("name" in one ? one.name : "")?.[0] ?? "statistic",
      ),
    );
    return step.keys.length > 0 ? [...names, "groups"] : names;
  });
  const pair = outerRelationsOf(query).length > 1 ? ["pair"] : [];
  return [query.kind, ...new Set([...pair, ...marks].sort())].join(" ");
}

function purposeOf(name: string, steps: readonly Relation[]): string {
  const holds = (expressions: Expression[]): boolean => expressions.some((one) => columnsIn(one).includes(name));
  const uses = steps.flatMap((step) => {
    if (step.kind === "filter" || !holds(expressionsOf(step))) return [];
    if (step.kind === "aggregate") return holds(step.keys.map(({ value }) => value)) ? "key" : "summed up";
    return step.kind === "project" ? "shown" : "ranked by";
  });
  return uses[0] ?? "shown";
}

/** What a query makes of its parts: its shape, and the use of each column that is named by itself. */
export function tagsOfRequest(query: Query, parts: readonly Placed<Part>[], turn: string | undefined): Tag[] {
  if (turn === "edit") return [["shape", -1, turn]];
  const steps = outerRelationsOf(query).flatMap(stepsOf);
  const uses = parts.flatMap((part): Tag[] =>
    part.role === "measure" && part.measure.value.kind === "column"
      ? [["use", part.to - 1, purposeOf(part.measure.value.name, steps)]]
      : [],
  );
  return [["shape", -1, turn === "of those" ? `${turn} ${query.kind}` : shapeOf(query, steps)], ...uses];
}
