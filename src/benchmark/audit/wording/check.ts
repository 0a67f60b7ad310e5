import type { Catalog } from "../../../catalog/catalog.ts";
import type { Column, Table } from "../../../catalog/table.ts";
import type { FlatPlan } from "../../../plan/plan.ts";
import { LONGEST_QUESTION } from "../../../reader/read.ts";
import { statedIn } from "../../../reader/stated/stated.ts";
import type { BenchmarkRecord } from "../../record.ts";
import { comparisonsOf } from "../recorded.ts";
import { planDifferences } from "./compare-plans.ts";
import type { WordingDefect } from "./defects.ts";
import { needsReading, readDefects } from "./read-defects.ts";
import { type Slotted, slottedOf } from "./slots.ts";
import { statedDefects } from "./stated-defects.ts";
import { unitDefects } from "./unit-defects.ts";

const REMEMBERED_WORDINGS = 20_000;

/** Reads a question into the plan that its words ask for, given only the table and the columns in play. */
export type ReadBack = (question: string, table: Table, columns: readonly string[]) => Promise<FlatPlan | undefined>;

/** Checks that questions say what their queries do. Each wording is checked once, whatever values fill it. */
export class WordingChecker {
  readonly #checked = new Map<string, Promise<WordingDefect[]>>();

  constructor(
    private readonly catalog: Catalog,
    private readonly model?: ReadBack,
  ) {}

  async check(record: BenchmarkRecord): Promise<WordingDefect[]> {
    const { plan, question, template } = record;
    if (!plan?.tool) return [];
    const slotted = slottedOf(question, template, comparisonsOf(record));
    const key = keyOf(record, plan, slotted);
    const defects = this.#checked.get(key) ?? wordingDefects(this.catalog, record, plan, slotted, this.model);
    if (this.#checked.size >= REMEMBERED_WORDINGS) this.#checked.clear();
    if (key.length <= 2 * LONGEST_QUESTION) this.#checked.set(key, defects);
    return defects;
  }
}

/** All that the check goes by, which is no value. */
function keyOf({ conditions, columns }: BenchmarkRecord, plan: FlatPlan, { texts, slots, unplaced }: Slotted): string {
  const tests = [...slots, ...unplaced].map((one) => [one.column, one.op, one.unit, conditions.includes(one)]);
  const claim = "claim" in plan ? plan.claim?.kind : undefined;
  return JSON.stringify([texts, tests, columns, { ...plan, conditions: conditions.length, claim }]);
}

/** The first defect of each kind. Readings are ranked only where the words alone leave something open. */
export async function wordingDefects(
  catalog: Catalog,
  record: BenchmarkRecord,
  plan: FlatPlan,
  slotted: Slotted,
  model?: ReadBack,
): Promise<WordingDefect[]> {
  const { question, columns } = record;
  if (slotted.texts.join("").length > LONGEST_QUESTION) return [];
  const known = catalog.tables.find(({ name }) => name === record.table);
  const table = withColumns(known, record);
  const stated = await statedIn(table, slotted.texts, columns);
  const defects = [...statedDefects(record, plan, slotted, stated), ...unitDefects(table, plan, slotted.slots, stated)];
  if (table === known && !plan.join) {
    if (model) {
      const read = await model(question, table, columns);
      if (read) defects.push(...planDifferences(plan, read));
    } else if (defects.every(({ isArguable }) => isArguable) && needsReading(plan, slotted.slots, stated)) {
      defects.unshift(...(await readDefects(catalog, question, plan, stated)));
    }
  }
  return defects.filter(({ kind }, at) => defects.findIndex((other) => other.kind === kind) === at);
}

/** A record's table, or where the catalog lacks some of its columns, a table of the record's own. */
function withColumns(table: Table | undefined, record: BenchmarkRecord): Table {
  const find = (name: string): Column | undefined => table?.columns.find((column) => column.name === name);
  if (table && record.columns.every(find)) return table;
  const annotation = { origin: "inferred" } as const;
  const columns = record.columns.map((name): Column => find(name) ?? { name, type: "unknown", annotation });
  return { name: record.table, rows: 0, notes: [], annotation, ...table, columns };
}
