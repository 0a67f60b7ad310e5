import type { Catalog } from "../../catalog/catalog.ts";
import { runMany } from "../../engine/run-many.ts";
import type { Tally } from "../../engine/shared-scan.ts";
import type { Answer } from "../../plan/answer.ts";
import type { Plan } from "../../plan/plan.ts";
import { seededRandom } from "../../support/random.ts";
import { inContext, placeOf, rivalsOf } from "../templates/rivals.ts";
import { filled, parseText, type Slot } from "../templates/slots.ts";
import { ownColumns, type Template } from "../templates/template.ts";
import { type Candidate, keepsGuarantees } from "./guarantees.ts";
import type { Pool, Value } from "./pool.ts";
import { MOST_ANSWER_ROWS, Proposer } from "./proposer.ts";

/** A question whose answer the engine has given. */
export interface Question {
  question: string;
  plan: Plan;
  /** Null for an unanswerable question. */
  answer: Answer | null;
  template: Template;
  /** The wording with `{}` for each value, and any context that was added. */
  wording: string;
}

/** Candidates that are kept together or not at all. A true claim comes with a false one, so no wording favours either. */
export interface Draw {
  filler: Filler;
  candidates: Candidate[];
}

const TRIES_PER_DRAW = 40;
const MOST_MISSES = 12;

/** Fills one template again and again, until it has nothing new to give. */
export class Filler {
  readonly wording: string;
  readonly #words: string[];
  readonly #slots: Slot[];
  readonly #proposer: Proposer;
  /** Draws in a row that the engine has turned down. */
  misses = 0;
  #isEmpty = false;

  constructor(
    catalog: Catalog,
    pool: Pool,
    readonly template: Template,
    seed: number,
    keys?: ReadonlySet<unknown>,
  ) {
    const { words, slots } = parseText(template.text);
    const rivals = rivalsOf(pool.table, ownColumns(template), catalog.tables);
    this.#words = rivals.length > 0 ? words.with(0, inContext(placeOf(pool.table, rivals), words[0] ?? "")) : words;
    this.#slots = slots;
    this.#proposer = new Proposer(pool, template, seededRandom(seed, template.id), keys);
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
      const plan = this.#plan(values);
      // Nothing can be selected from a column that is not there, so the engine only counts the rows.
      return { question, values, shouldFail, plan: unanswerable === "no_column" ? existence(plan) : plan };
    }
    return undefined;
  }

  #plan(values: readonly Value[]): Plan {
    const { table, tool, answer, aggregate = "count", unit, join } = this.template;
    const conditions = this.#slots.map(({ column, op, unit }, at) => ({
      column,
      op,
      value: values[at] as Value,
      ...(unit ? { unit } : {}),
    }));
    if (tool === "making_judge") return { table, tool, conditions };
    if (tool === "calculate_data") {
      // The layout needs a column to count, and every row that meets a condition has a cell in its column.
      return {
        table,
        tool,
        conditions,
        aggregate,
        column: answer[0] ?? conditions[0]?.column,
        ...(unit ? { unit } : {}),
      };
    }
    const select = answer.map((name) => (join ? `${join.table}.${name}` : name));
    const units = unit ? { units: Object.fromEntries(select.map((name) => [name, unit])) } : {};
    return { table, ...(join ? { join } : {}), tool, conditions, select, ...units };
  }
}

function existence({ table, conditions }: Plan): Plan {
  return { table, tool: "making_judge", conditions };
}

/** Has the engine answer the draws over their whole tables, and gives those that keep the guarantees. */
export async function settle(catalog: Catalog, draws: readonly Draw[], signal?: AbortSignal): Promise<Question[][]> {
  const plans = draws.flatMap(({ candidates }) => candidates.map(({ plan }) => plan));
  // A joined lookup must name one row of its own table, and not be single only because the others found no partner.
  const joined = plans.filter((plan) => plan.join);
  const tallies = await runMany(catalog, [...plans, ...joined.map(existence)], { mostRows: MOST_ANSWER_ROWS, signal });
  const tallyOf = new Map(plans.map((plan, at) => [plan, tallies[at] as Tally]));
  const ambiguous = new Set(joined.filter((_, at) => tallies[plans.length + at]?.matched !== 1));
  return draws.flatMap(({ filler, candidates }) => {
    const { template, wording } = filler;
    const isKept = candidates.every(
      (one) => !ambiguous.has(one.plan) && keepsGuarantees(template, one, tallyOf.get(one.plan) as Tally),
    );
    filler.misses = isKept ? 0 : filler.misses + 1;
    if (!isKept) return [];
    return [
      candidates.map(({ question, plan }): Question => {
        const answer = template.unanswerable ? null : (tallyOf.get(plan)?.answer ?? null);
        const lookup: Plan = { ...plan, tool: "search_value", select: template.answer } as Plan;
        const tidy =
          typeof answer === "number" && plan.tool === "calculate_data" && !/^m(in|ax)$/.test(plan.aggregate)
            ? Number(answer.toPrecision(12))
            : answer;
        return { question, plan: template.unanswerable ? lookup : plan, answer: tidy, template, wording };
      }),
    ];
  });
}
