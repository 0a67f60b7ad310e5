import type { OrderOperator, Tool } from "../../plan/plan.ts";
import type { Random } from "../../support/random.ts";
import { digitsIn, type Pool, type PoolColumn } from "../generate/pool.ts";
import type { Level } from "../record.ts";
import { labelOf } from "./labels.ts";
import type { Term } from "./phrases.ts";
import { hasLimits } from "./roles.ts";
import type { Asked, Outline } from "./sentences.ts";
import type { Slot } from "./slots.ts";

/** How much a question would want a column. Zero rules it out. */
type Appeal = (traits: Traits) => number;

interface Traits extends PoolColumn {
  /** Distinct values for each row that has one: 1 in a key. */
  variety: number;
  /** Low where most cells are empty or alike, and where the column has no name to speak of. */
  interest: number;
  /** Whether its values are short enough to say in full. */
  isShort: boolean;
  isQuoted: boolean;
}

const NAMES_A_THING =
  /^(\w+ )?(formula|composition|compound|name|material|catalyst|sample|molecule|symbol|element)\b(?! (of|on|in) (the )?(\w+-site|[A-Z] site|cation|anion|support))/i;
const RUNS_INTO_SENTENCE = /[,;?]|\.$| (and|or|is|with|as) |^[a-z]{1,2}$|(\S+ ){3}/;

const isQuantity = ({ role }: Traits): boolean => role === "measure" || role === "ordinal";

const APPEALS = {
  identifying: (one) =>
    one.role === "flag" ? 0.05 : (0.15 + one.variety) * (one.column.type === "number" ? (one.isShort ? 1 : 0.1) : 4),
  describing: (one) =>
    one.role === "flag" || one.role === "id" ? 0.15 : one.column.type === "number" ? (one.isShort ? 1 : 0.1) : 2,
  grouping: (one) =>
    one.variety > 0.6 || !one.isShort
      ? 0
      : one.role === "category"
        ? 4
        : one.role === "measure" && one.quotable.length > 30
          ? 0.1
          : 0.5,
  bounding: (one) => (isQuantity(one) && one.rowsWith.size > 2 ? Math.min(1, one.rowsWith.size / 20) : 0),
  reporting: (one) => (one.role === "flag" ? 0 : one.role === "measure" ? 2 : one.role === "category" ? 1 : 0.15),
  listing: (one) =>
    one.role === "flag" ? 0 : one.column.type === "number" ? (one.role === "id" ? 1 : 0.3) : 1 + 6 * one.variety,
  calculating: (one) => (one.role === "measure" && !hasLimits(one.column) ? Math.min(1, one.rowsWith.size / 20) : 0),
} satisfies Record<string, Appeal>;

const traitsByPool = new WeakMap<Pool, Traits[]>();

function traitsOf(pool: Pool): Traits[] {
  const describe = (one: PoolColumn): Traits => {
    const filled = one.ascending.length;
    const commonest = [...one.rowsWith.values()].reduce((most, rows) => Math.max(most, rows.length), 0);
    const long = one.quotable.filter((value) => (typeof value === "number" ? digitsIn(value) > 6 : value.length > 40));
    const words = labelOf(pool.table, one.column.name).noun.split(" ").length;
    return {
      ...one,
      variety: one.rowsWith.size / Math.max(1, filled),
      interest: ((filled - commonest) / Math.max(1, pool.size)) ** 2 * (words > 8 ? 0.3 : 1),
      isShort: long.length <= one.quotable.length / 2,
      isQuoted: one.quotable.some((value) => typeof value === "string" && RUNS_INTO_SENTENCE.test(value)),
    };
  };
  const traits = traitsByPool.get(pool) ?? pool.featured.map(describe);
  traitsByPool.set(pool, traits);
  return traits;
}

/** Chooses columns for one question, each at most once. */
export class Chooser {
  readonly #left: Traits[];

  constructor(
    private readonly pool: Pool,
    private readonly random: Random,
    without: readonly string[] = [],
  ) {
    this.#left = traitsOf(pool).filter(({ column }) => !without.includes(column.name));
  }

  /** A column to ask for. */
  ask(
    purpose: "reporting" | "listing" | "calculating",
    fits: (column: PoolColumn) => boolean = () => true,
  ): PoolColumn | undefined {
    return this.#take((one) => (fits(one) ? APPEALS[purpose](one) : 0));
  }

  /** The conditions of a question. Lookups and judgments give values, as the published layout expects. */
  terms(tool: Tool, level: Level, fewest = 1): Pick<Outline, "terms" | "isNamed"> | undefined {
    const count = level === "simple" ? Math.max(fewest, this.random.pick([1, 2])) : this.random.pick([3, 3, 3, 4]);
    const givesValues = tool === "search_value" || tool === "making_judge";
    const terms: Term[] = [];
    let isNamed = false;
    for (let left = count; left > 0; ) {
      const isBound = !givesValues && this.random.int(5) < (left === 1 ? 4 : 2);
      const purpose = !givesValues
        ? "grouping"
        : terms.length === 0 && level === "simple"
          ? "identifying"
          : "describing";
      const condition = (appeal: Appeal): Traits | undefined =>
        this.#take((one) => (hasLimits(one.column) ? 0 : appeal(one)));
      const equal = isBound ? undefined : condition(APPEALS[purpose]);
      const column = equal ?? (givesValues ? undefined : condition(APPEALS.bounding));
      if (!column) return undefined;
      const isRange = !equal && left >= 2 && this.random.int(4) === 0;
      const ops: OrderOperator[] = equal
        ? ["="]
        : isRange
          ? [">=", "<="]
          : [this.random.pick([">", ">", "<", "<", ">=", "<="] as const)];
      if (terms.length === 0) isNamed = givesValues && this.#namesRows(column);
      terms.push(this.#term(column, ops));
      left -= ops.length;
    }
    const isEquality = ({ slots }: Term): number => Number(slots[0]?.op === "=");
    return { terms: terms.sort((a, b) => isEquality(b) - isEquality(a)), isNamed };
  }

  #term({ column, role, isQuoted }: Traits, ops: OrderOperator[]): Term {
    return {
      label: labelOf(this.pool.table, column.name),
      slots: ops.map((op): Slot => ({ column: column.name, op })),
      isNumber: column.type === "number",
      isDate: role === "ordinal",
      unit: column.type === "number" ? column.annotation.unit : undefined,
      isQuoted,
    };
  }

  /** Whether a value of this column can stand for its row with no word of what it is. */
  #namesRows({ column, role, variety }: Traits): boolean {
    const isNaming = (one: PoolColumn): boolean =>
      one.role === "category" && NAMES_A_THING.test(labelOf(this.pool.table, one.column.name).noun);
    const naming = this.pool.featured.filter(isNaming);
    return role === "category" && variety > 0.6 && naming.length === 1 && naming[0]?.column === column;
  }

  #take(appeal: Appeal): Traits | undefined {
    const weights = this.#left.map((one) => appeal(one) * one.interest);
    let point = this.random.fraction() * weights.reduce((sum, weight) => sum + weight, 0);
    const at = weights.findIndex((weight) => {
      point -= weight;
      return weight > 0 && point < 0;
    });
    return at < 0 ? undefined : this.#left.splice(at, 1)[0];
  }
}

/** How a question names a column that it asks for, at times with its unit. */
export function askedOf(pool: Pool, { column }: PoolColumn, random: Random): Asked {
  const unit = column.type === "number" && random.int(3) === 0 ? column.annotation.unit : undefined;
  return { label: labelOf(pool.table, column.name), unit };
}
