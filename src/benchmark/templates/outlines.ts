import type { OrderOperator, Tool } from "../../plan/plan.ts";
import type { Random } from "../../support/random.ts";
import { labelOf } from "../columns/labels.ts";
import { hasLimits } from "../columns/roles.ts";
import type { SampledColumn, TableSample } from "../columns/table-sample.ts";
import { APPEALS, type Appeal, type Traits, traitsOf } from "../columns/traits.ts";
import type { Level } from "../record.ts";
import type { Term } from "./phrases.ts";
import type { Asked, Outline } from "./sentences.ts";

const NAMES_A_THING =
  /^(\w+ )?(formula|composition|compound|name|material|catalyst|sample|molecule|symbol|element)\b(?! (of|on|in) (the )?(\w+-site|[A-Z] site|cation|anion|support))/i;

/** Chooses columns for one question, each at most once. */
export class Chooser {
  readonly #left: Traits[];

  constructor(
    private readonly sample: TableSample,
    private readonly random: Random,
    without: readonly string[] = [],
  ) {
    this.#left = traitsOf(sample).filter(({ column }) => !without.includes(column.name));
  }

  /** A column to ask for. */
  ask(
    purpose: "reporting" | "listing" | "calculating",
    fits: (column: SampledColumn) => boolean = () => true,
  ): SampledColumn | undefined {
    return this.#take((one) => (fits(one) ? APPEALS[purpose](one) : 0));
  }

  /** The conditions of a question. Lookups and judgments give values, as the published layout expects. */
  terms(tool: Tool, level: Level, fewest = 1): Pick<Outline, "terms" | "isNamed"> | undefined {
    const count = level === "simple" ? Math.max(fewest, this.random.pick([1, 2])) : this.random.pick([3, 3, 3, 4]);
    const givesValues = tool === "search_value" || tool === "making_judge";
    const terms: Term[] = [];
    let [isNamed, isIdentified] = [false, false];
    for (let left = count; left > 0; left--) {
      const isBound = !givesValues && this.random.int(5) < (left === 1 ? 4 : 2);
      // A name leaves nothing for another condition to do, so only what is claimed of its row may follow it.
      const isClaimed = tool === "making_judge" && terms.length > 0 && (left === 1 || isIdentified);
      const mayIdentify = terms.length === 0 && (count === 1 || tool === "making_judge");
      const given = isClaimed ? APPEALS.claiming : mayIdentify ? APPEALS.identifying : APPEALS.describing;
      const condition = (appeal: Appeal): Traits | undefined =>
        this.#take((one) => (hasLimits(one.column) ? 0 : appeal(one)));
      const equal = isBound ? undefined : condition(givesValues ? given : APPEALS.grouping);
      const column = equal ?? (givesValues ? undefined : condition(APPEALS.bounding));
      if (!column) return undefined;
      // The published layout has room for one bound on a column, so there is no range.
      const op = equal ? "=" : this.random.pick([">", ">", "<", "<", ">=", "<="] as const);
      isIdentified ||= column.purpose === "identifies";
      if (terms.length === 0) isNamed = givesValues && this.#namesRows(column);
      terms.push(this.#term(column, op));
    }
    const isEquality = ({ slot }: Term): number => Number(slot.op === "=");
    return { terms: terms.sort((a, b) => isEquality(b) - isEquality(a)), isNamed };
  }

  #term({ column, role, isQuoted }: Traits, op: OrderOperator): Term {
    return {
      label: labelOf(this.sample.table, column.name),
      slot: { column: column.name, op },
      isNumber: column.type === "number",
      isDate: role === "ordinal",
      unit: column.type === "number" ? column.annotation.unit : undefined,
      isQuoted,
    };
  }

  /** Whether a value of this column can stand for its row with no word of what it is. */
  #namesRows({ column, role, variety }: Traits): boolean {
    const isNaming = (one: SampledColumn): boolean =>
      one.role === "category" && NAMES_A_THING.test(labelOf(this.sample.table, one.column.name).noun);
    const naming = this.sample.featured.filter(isNaming);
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
export function askedOf(sample: TableSample, { column }: SampledColumn, random: Random): Asked {
  const unit = column.type === "number" && random.int(3) === 0 ? column.annotation.unit : undefined;
  return { label: labelOf(sample.table, column.name), unit };
}
