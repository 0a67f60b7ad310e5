import type { Sql } from "../../db/sql.ts";
import { type Checked, type CheckedRelation, nodesOf, nodesOfStep } from "../../plan/checked.ts";
import { isInterval } from "../../plan/values.ts";
import { Expressions } from "./expressions.ts";
import { type Field, mapField } from "./fields.ts";
import { type Compiling, type Frame, rowsOf, Selection, type SortKey } from "./frame.ts";
import { named } from "./intervals.ts";

/** The same rows from a subquery, which also has whatever `selection` already holds. */
export function wrapped(
  { isUsed }: Compiling,
  input: Frame,
  { columns }: CheckedRelation,
  selection: Selection,
): Frame {
  const { add } = selection;
  const fields = new Map([...columns.keys()].filter(isUsed).map((name) => [name, mapField(input.field(name), add)]));
  const { origin } = input;
  const each = <K>(parts: Map<K, Sql>): Map<K, Sql> => new Map([...parts].map(([key, part]) => [key, add(part)]));
  const parts = {
    order: input.order.map(([key, direction]): SortKey => [add(key), direction]),
    ids: input.ids.map((id) => id.map(add)),
    position: input.position && add(input.position),
    origin:
      "table" in origin
        ? { ...origin, rowNumber: origin.rowNumber && add(origin.rowNumber), cells: each(origin.cells) }
        : {
            input: origin.input,
            sides: origin.sides,
            links: origin.links.map((link) => ({ ...link, outer: add(link.outer) })),
          },
    tallies: input.tallies.map((tally) => ({ ...tally, carried: tally.carried?.map(add) })),
  };
  const from = selection.from(rowsOf(input));
  return {
    ...input,
    ...parts,
    from,
    where: [],
    isJoined: false,
    computed: undefined,
    field: (name) => fields.get(name) as Field,
  };
}

/**
 * Works out a step's arithmetic on limits beforehand, each operation in a subquery of its own. Its SQL is long, and
 * the step would repeat it dozens of times, which takes Trino minutes to plan.
 */
export async function withLimitArithmetic(compiling: Compiling, input: Frame, step: CheckedRelation): Promise<Frame> {
  if (step.kind === "scan") return input;
  const ofRows =
    step.kind === "aggregate"
      ? [...step.keys.map(({ value }) => value), ...nodesOfStep(step).flatMap(inputsOf)]
      : nodesOfStep(step);
  const hasLimits = (node: Checked): boolean =>
    node.kind === "column"
      ? input.field(node.name).interval !== undefined
      : node.kind === "value" && isInterval(node.value);
  const operations = [...new Set(ofRows.flatMap(nodesOf).reverse())].filter(
    (node) => node.kind === "call" && node.row && nodesOf(node).some(hasLimits),
  );
  if (operations.length === 0) return input;
  const computed = new Map<Checked, Field>();
  let frame: Frame = { ...wrapped(compiling, input, step.input, new Selection(compiling.scope)), computed };
  for (const node of operations) {
    const selection = new Selection(compiling.scope);
    computed.set(node, named(await Expressions.on(compiling.scope, frame).field(node), selection.add));
    frame = { ...frame, from: selection.from(frame.from, true) };
  }
  return frame;
}

function inputsOf(node: Checked): Checked[] {
  return node.kind === "aggregate" ? [...node.of, ...(node.where ? [node.where] : [])] : [];
}

/** The same for what an aggregate step works out from its results. */
export function withResultsNamed(compiling: Compiling, groups: Frame, step: CheckedRelation): Frame {
  const isLong = [...step.columns.keys()].some((name) => groups.field(name).interval?.packed);
  return isLong ? wrapped(compiling, groups, step, new Selection(compiling.scope)) : groups;
}
