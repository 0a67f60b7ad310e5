import { createHash } from "node:crypto";
import type { Catalog } from "../../../catalog/catalog.ts";
import type { Table } from "../../../catalog/table.ts";
import { numberOf } from "../../../notation/values.ts";
import { planColumns } from "../../../plan/parts.ts";
import type { Comparison, FlatPlan } from "../../../plan/plan.ts";
import { isFlat } from "../../../plan/plan.ts";
import { readQuestion } from "../../../reader/read.ts";
import type { BenchmarkRecord } from "../../record.ts";
import type { Defect } from "../finding.ts";
import { comparisonsOf } from "../recorded.ts";
import {
  aggregateDefect,
  operatorDefect,
  planDifferences,
  swapDefect,
  unstatedDefect,
  untestedDefect,
} from "./compare-plans.ts";
import { Mentions } from "./mentions.ts";
import { type Slotted, slottedOf } from "./slots.ts";
import { hintsAtOrder, statedAggregates, statedOperator, untestedWords } from "./stated.ts";
import { likeliestSwap } from "./swaps.ts";

const REMEMBERED_WORDINGS = 20_000;
const LONGEST_QUESTION = 20_000;
/** How clearly the words must favour a swap: alone, and when the reader finds one too. */
const SWAP_MARGIN = { alone: 0.9, seconded: 0.3 };

/** Reads a question into the plan that its words ask for, given only the table and the columns in play. */
export type ReadBack = (question: string, table: Table, columns: readonly string[]) => Promise<FlatPlan | undefined>;

/** Checks that questions say what their queries do. Each wording is checked once, whatever values fill it. */
export class WordingChecker {
  readonly #checked = new Map<string, Promise<Defect[]>>();

  constructor(
    private readonly catalog: Catalog,
    private readonly model?: ReadBack,
  ) {}

  async check(record: BenchmarkRecord): Promise<Defect[]> {
    const { plan, question, template, columns } = record;
    if (!plan?.tool || question.length > LONGEST_QUESTION) return [];
    const slotted = slottedOf(question, template, comparisonsOf(record));
    const shape = JSON.stringify([slotted, plan, columns], (key, value) => (key === "value" ? undefined : value));
    const key = createHash("sha256").update(shape).digest("base64");
    const defects = this.#checked.get(key) ?? this.#checkWording(record, plan, slotted);
    if (this.#checked.size >= REMEMBERED_WORDINGS) this.#checked.clear();
    this.#checked.set(key, defects);
    return defects;
  }

  async #checkWording(record: BenchmarkRecord, plan: FlatPlan, slotted: Slotted): Promise<Defect[]> {
    const table = this.catalog.tables.find(({ name }) => name === record.table);
    const mentions = new Mentions(record.columns, table?.columns ?? []);
    const defects = statedDefects(record, plan, slotted, mentions, table);
    const swap = likeliestSwap(slotted, plan, mentions);
    if (swap && swap.margin >= SWAP_MARGIN.alone) defects.push(swapDefect(swap.moves));
    // The reader also goes by the table's values and can misread, so it only settles what the words hint at.
    const open = openOperators(record, slotted, mentions);
    const isSwapOpen = swap !== undefined && swap.margin >= SWAP_MARGIN.seconded;
    const needsReading = this.model || (defects.length === 0 && (open.length > 0 || isSwapOpen));
    const read = needsReading && table && !plan.join ? await this.#readBack(record, table) : undefined;
    if (read && this.model) defects.push(...planDifferences(plan, read));
    else if (read) {
      const isSeconded = ({ kind }: Defect): boolean => kind === "swapped_slots" && isSwapOpen;
      defects.push(...planDifferences(plan, read).filter(isSeconded));
      defects.push(
        ...planDifferences({ ...plan, conditions: open }, read).filter(({ kind }) => kind === "wrong_operator"),
      );
    }
    return defects.filter(({ kind }, at) => defects.findIndex((other) => other.kind === kind) === at);
  }

  async #readBack({ question, columns }: BenchmarkRecord, table: Table): Promise<FlatPlan | undefined> {
    if (!columns.every((name) => table.columns.some((column) => column.name === name))) return undefined;
    if (this.model) return this.model(question, table, columns);
    const [best] = (await readQuestion(this.catalog, question, { table: table.name, columns })).candidates;
    return best?.doubts.length === 0 && isFlat(best.plan) ? best.plan : undefined;
  }
}

/** Conditions on numbers with no plain comparison word, where the nearby words do not suit the operator either. */
function openOperators(record: BenchmarkRecord, slotted: Slotted, mentions: Mentions): Comparison[] {
  return slotted.slots.filter(
    (slot, at) =>
      record.conditions.includes(slot) &&
      numberOf(slot.value) !== undefined &&
      statedOperator(slotted, at, mentions) === undefined &&
      hintsAtOrder(slotted, at) === (slot.op === "="),
  );
}

/** What the words show by themselves. */
function statedDefects(
  record: BenchmarkRecord,
  plan: FlatPlan,
  slotted: Slotted,
  mentions: Mentions,
  table?: Table,
): Defect[] {
  const defects = slotted.unplaced.map(({ column }) => unstatedDefect(column));
  for (const [at, slot] of slotted.slots.entries()) {
    const stated = statedOperator(slotted, at, mentions);
    const isComparable = stated === "contains" ? slot.op === "=" : !/^[a-z]/.test(slot.op);
    const isNegated = !record.conditions.includes(slot);
    if (stated && stated !== slot.op && isComparable && !isNegated) defects.push(operatorDefect(slot, stated));
  }
  if (plan.tool === "calculate_data") {
    const { all, sure } = statedAggregates(slotted, mentions);
    if (sure[0] && !all.includes(plan.aggregate)) defects.push(aggregateDefect(plan.aggregate, sure[0]));
  }
  const used = planColumns(plan);
  for (const column of record.columns) if (!used.includes(column)) defects.push(untestedDefect(column));
  const columns = table?.columns.filter(({ name }) => used.includes(name)) ?? [];
  const known = [
    ...used,
    table?.annotation.description,
    ...columns.flatMap(({ annotation }) => [annotation.meaning, annotation.aliases]),
  ];
  const words = untestedWords(slotted, known.join(" "), plan.tool === "making_judge" && !plan.claim);
  if (words && slotted.unplaced.length === 0) defects.push(untestedDefect(`"${words}"`));
  return defects;
}
