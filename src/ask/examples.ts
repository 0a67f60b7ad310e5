import type { Catalog } from "../catalog/catalog.ts";
import type { Column, Table } from "../catalog/table.ts";
import { runPlan } from "../engine/run-plan.ts";
import { sameAnswer } from "../plan/answer.ts";
import type { Plan } from "../plan/plan.ts";
import { CatatqaError } from "../support/errors.ts";
import { ask } from "./ask.ts";

const MOST_EXAMPLES = 6;
const MOST_TRIES = 30;

export interface Example {
  question: string;
  table: string;
}

interface Draft {
  question: string;
  plan: Plan;
}

const known = new WeakMap<readonly Table[], Example[]>();

/** Questions made from the catalog's own columns and cells. Each is kept only if `ask` answers it rightly. */
export async function exampleQuestions(catalog: Catalog, signal?: AbortSignal): Promise<Example[]> {
  const { tables } = catalog;
  const cached = known.get(tables);
  if (cached) return cached;
  const drafts = tables.map(draftsFor).filter((some) => some.length > 0);
  // Each table starts at another form of question, and takes its turn before any has a second.
  const turns = [0, 1, 2, 3, 4, 5].flatMap((turn) =>
    drafts.flatMap((some, at) => (turn < some.length ? (some[(at + turn) % some.length] ?? []) : [])),
  );
  const examples: Example[] = [];
  for (const draft of turns.slice(0, MOST_TRIES)) {
    if (await isAnswered(catalog, draft, signal)) examples.push({ question: draft.question, table: draft.plan.table });
    if (examples.length === MOST_EXAMPLES) break;
  }
  known.set(tables, examples);
  return examples;
}

async function isAnswered(catalog: Catalog, { question, plan }: Draft, signal?: AbortSignal): Promise<boolean> {
  const options = { limit: 200, evidenceRows: 0, signal };
  try {
    const reply = await ask(catalog, question, options);
    if (reply.status !== "answered" || reply.truncated || reply.plan?.table !== plan.table) return false;
    // The reader may show more columns than the draft asked for, such as the value that it ranked by.
    const shown = "select" in plan && reply.plan && "select" in reply.plan ? reply.plan.select : undefined;
    const meant =
      shown && "select" in plan && plan.select.every((name) => shown.includes(name)) ? { select: shown } : {};
    return sameAnswer(reply.answer, (await runPlan(catalog, { ...plan, ...meant }, options)).answer);
  } catch (error) {
    if (error instanceof CatatqaError) return false;
    throw error;
  }
}

function draftsFor({ name: table, rows, columns, data }: Table): Draft[] {
  const distinct = (column: Column): number => column.profile?.distinct ?? 0;
  const usable = columns.filter(
    ({ name, profile, annotation }) =>
      profile &&
      profile.missing < rows / 2 &&
      name.length <= 40 &&
      (profile.longest ?? 0) <= 40 &&
      !["doi", "reference", "atomic_number"].includes(annotation.holds ?? ""),
  );
  const labels = usable.filter((column) => column.type === "text" && distinct(column) > 1);
  const name = labels.toSorted((a, b) => distinct(b) - distinct(a))[0];
  const group = labels.find((column) => distinct(column) <= Math.min(rows / 2, 60));
  const measures = usable
    .filter((column) => column.type === "number" && column.annotation.holds !== "id")
    .toSorted((a, b) => Number(a.profile?.isInteger) - Number(b.profile?.isInteger) || distinct(b) - distinct(a));
  const [first, second = first] = measures;
  if (!data || !first || !second) return [];

  const [y, z] = [first.name, second.name];
  const calculation = { table, tool: "calculate_data", conditions: [] } as const satisfies object;
  const drafts: Draft[] = [];
  const add = (question: string, plan: object): number => drafts.push({ question, plan: plan as Plan });
  const value = group?.profile?.examples[0];
  if (group && value !== undefined) {
    const conditions = [{ column: group.name, op: "=", value }];
    const mean = { ...calculation, aggregate: "avg", column: y };
    add(`What is the average ${y} where ${group.name} is ${value}?`, { ...mean, conditions });
    add(`What is the average ${y} for each ${group.name}?`, { ...mean, groupBy: [group.name] });
  }
  if (name) {
    const lookup = { table, tool: "search_value", conditions: [] };
    const rank = { column: y, order: "highest", top: 1 };
    add(`Which ${name.name} has the highest ${y}?`, { ...lookup, select: [name.name], rank });
    const one = name.profile?.examples[0];
    if (distinct(name) > rows / 2 && one !== undefined) {
      const conditions = [{ column: name.name, op: "=", value: one }];
      add(`What is the ${z} of ${one}?`, { ...lookup, select: [z], conditions });
    }
  }
  const middle = Number(((Number(second.profile?.min) + Number(second.profile?.max)) / 2).toPrecision(2));
  if (Number.isFinite(middle)) {
    const conditions = [{ column: z, op: ">", value: middle }];
    add(`How many rows have ${z} above ${middle}?`, { ...calculation, aggregate: "count", conditions });
  }
  add(`What is the median ${z}?`, { ...calculation, aggregate: "median", column: z });
  return drafts;
}
