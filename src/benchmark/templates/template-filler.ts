import type { Catalog } from "../../catalog/catalog.ts";
import { columnOf } from "../../catalog/table.ts";
import { runMany } from "../../engine/run-many.ts";
import type { Tally } from "../../engine/shared-scan.ts";
import { conversion, convert } from "../../notation/units.ts";
import type { Answer } from "../../plan/answer.ts";
import { planColumns, planTables } from "../../plan/parts.ts";
import type { FlatPlan } from "../../plan/plan.ts";
import { seededRandom } from "../../support/random.ts";
import { FEWEST_ROWS, type TableSample } from "../columns/table-sample.ts";
import { areScoredAlike, type Candidate, keepsGuarantees } from "./guarantees.ts";
import { planOf } from "./plan-of.ts";
import { filled, type Slot, slotsOf } from "./slots.ts";
import { wordsInContext } from "./table-context.ts";
import { isHeldToSense, type Template } from "./template.ts";
import { MOST_ANSWER_ROWS, ValueProposer } from "./value-proposer.ts";

/** A question whose answer the engine has given. */
export interface Question {
  question: string;
  plan: FlatPlan;
  /** Null for an unanswerable question. */
  answer: Answer | null;
  template: Template;
  /** The wording with `{}` for each value, and any context that was added. */
  wording: string;
}

/** Candidates that are kept together or not at all. A true claim comes with a false one, so no wording favours either. */
export interface Draw {
  filler: TemplateFiller;
  candidates: Candidate[];
}

const TRIES_PER_DRAW = 40;
const MOST_MISSES = 12;

/** Fills one template again and again, until it has nothing new to give. */
export class TemplateFiller {
  readonly wording: string;
  readonly #words: string[];
  readonly #slots: Slot[];
  readonly #proposer: ValueProposer;
  /** Draws in a row that the engine has turned down. */
  misses = 0;
  #isEmpty = false;

  constructor(
    catalog: Catalog,
    sample: TableSample,
    readonly template: Template,
    seed: number,
    keys?: ReadonlySet<unknown>,
  ) {
    this.#words = wordsInContext(catalog, template);
    this.#slots = slotsOf(template.text);
    this.#proposer = new ValueProposer(
      sample,
      template,
      seededRandom(seed, template.id),
      keys,
      isHeldToSense(template),
    );
    this.wording = this.#words.join("{}");
  }

  get isSpent(): boolean {
    return this.#isEmpty || this.misses >= MOST_MISSES;
  }

  /** Proposes questions that are not in `seen`, and adds them to it. */
  draw(seen: Set<string>): Draw | undefined {
    const { tool, unanswerable } = this.template;
    const candidates: Candidate[] = [];
    for (const shouldFail of tool === "making_judge" ? [true, false] : [unanswerable === "no_row"]) {
      const candidate = this.#fresh(shouldFail, seen);
      this.#isEmpty = !candidate;
      if (!candidate) return undefined;
      candidates.push(candidate);
    }
    return { filler: this, candidates };
  }

  #fresh(shouldFail: boolean, seen: Set<string>): Candidate | undefined {
    const { table, tool, answer, aggregate, unit, join, unanswerable } = this.template;
    for (let attempt = 0; attempt < TRIES_PER_DRAW; attempt++) {
      const values = shouldFail ? this.#proposer.failing() : this.#proposer.matching();
      if (!values) continue;
      const question = filled(this.#words, values);
      const conditions = this.#slots.map((slot, at) => JSON.stringify([slot, values[at]])).sort();
      // The same query in other words is a duplicate too.
      const query = JSON.stringify([
        table,
        tool === "data_filtering" ? "search_value" : tool,
        answer.toSorted(),
        aggregate,
        unit,
        join,
        conditions,
      ]);
      if (seen.has(question) || seen.has(query)) continue;
      seen.add(question).add(query);
      const plan = planOf(this.template, this.#slots, values);
      // Nothing can be selected from a column that is not there, so the engine only counts the rows.
      return { question, values, shouldFail, plan: unanswerable === "no_column" ? existence(plan) : plan };
    }
    return undefined;
  }
}

function existence({ table, conditions }: FlatPlan): FlatPlan {
  return { table, tool: "making_judge", conditions };
}

/** The engine lets a converted bound find a cell that it rounds to. Where that matters, the answer is open to argument. */
function inOwnUnits(catalog: Catalog, plan: FlatPlan): FlatPlan {
  const conditions = plan.conditions.map((condition) => {
    if (!("value" in condition) || !condition.unit) return condition;
    const { column, op, value, unit } = condition;
    const change = conversion(unit, columnOf(catalog.table(plan.table), column).annotation.unit ?? "");
    return change ? { column, op, value: convert(Number(value), change) } : condition;
  });
  return { ...plan, conditions };
}

/** The plan without each of its conditions, where the sampled rows cannot prove that this changes its answer. */
function widenedPlans(catalog: Catalog, plan: FlatPlan): FlatPlan[] {
  if (plan.tool !== "calculate_data") return [];
  const isSampledWhole = catalog.table(plan.table).rows <= FEWEST_ROWS;
  if (plan.aggregate === "count" || isSampledWhole) return [];
  return plan.conditions.map((dropped) => ({ ...plan, conditions: plan.conditions.filter((one) => one !== dropped) }));
}

/** Whether a plan touches a doubt about how its table's file was read. */
function restsOnGuess(catalog: Catalog, plan: FlatPlan): boolean {
  return planTables(plan).some((table) =>
    catalog.table(table).doubts?.some(({ columns }) => {
      const used = planColumns(plan);
      return !columns || columns.some((name) => used.includes(name) || used.includes(`${table}.${name}`));
    }),
  );
}

/** Has the engine answer the draws over their whole tables, and gives those that keep the guarantees. */
export async function settle(catalog: Catalog, draws: readonly Draw[], signal?: AbortSignal): Promise<Question[][]> {
  const plans = draws.flatMap(({ candidates }) => candidates.map(({ plan }) => plan));
  // A joined lookup must name one row of its own table, and not be single only because the others found no partner.
  const joined = plans.filter((plan) => plan.join);
  const widened = new Map(
    draws.flatMap(({ filler, candidates }) =>
      isHeldToSense(filler.template) ? candidates.map(({ plan }) => [plan, widenedPlans(catalog, plan)] as const) : [],
    ),
  );
  const unconverted = new Map(
    plans.flatMap((plan) =>
      plan.conditions.some((one) => "unit" in one) ? [[plan, inOwnUnits(catalog, plan)] as const] : [],
    ),
  );
  const all = [...plans, ...unconverted.values(), ...joined.map(existence), ...[...widened.values()].flat()];
  const tallies = await runMany(catalog, all, { mostRows: MOST_ANSWER_ROWS, signal });
  const tallyOf = new Map(all.map((plan, at) => [plan, tallies[at] as Tally]));
  const ambiguous = new Set(joined.filter((_, at) => tallies[plans.length + at]?.matched !== 1));
  return draws.flatMap(({ filler, candidates }) => {
    const { template, wording } = filler;
    const isKept = candidates.every(
      (one) =>
        !ambiguous.has(one.plan) &&
        tallyOf.get(unconverted.get(one.plan) ?? one.plan)?.matched === tallyOf.get(one.plan)?.matched &&
        !widened
          .get(one.plan)
          ?.some((plan) => areScoredAlike(tallyOf.get(plan)?.answer ?? null, tallyOf.get(one.plan)?.answer ?? null)) &&
        !restsOnGuess(catalog, one.plan) &&
        keepsGuarantees(template, one, tallyOf.get(one.plan) as Tally),
    );
    filler.misses = isKept ? 0 : filler.misses + 1;
    if (!isKept) return [];
    const questionOf = ({ question, values, plan }: Candidate): Question =>
      template.unanswerable
        ? { question, plan: planOf(template, slotsOf(template.text), values), answer: null, template, wording }
        : { question, plan, answer: tidied(plan, tallyOf.get(plan)?.answer ?? null), template, wording };
    return [candidates.map(questionOf)];
  });
}

/** Twelve digits hide the noise of arithmetic. A minimum or maximum is a cell, and stays as it is. */
function tidied(plan: FlatPlan, answer: Answer | null): Answer | null {
  const isCell = plan.tool === "calculate_data" && (plan.aggregate === "min" || plan.aggregate === "max");
  return typeof answer === "number" && !isCell && !Number.isInteger(answer) ? Number(answer.toPrecision(12)) : answer;
}
