import type { Random } from "../../support/random.ts";
import { listed } from "../../support/words.ts";
import { unitWords } from "../columns/labels.ts";

import type { Value } from "../columns/table-sample.ts";
import { type Filter, named, type Skill, slot } from "./draft.ts";
import { elementName } from "./rewording.ts";
import type { Subject } from "./subject.ts";
import { areRelated, type Variable } from "./variables.ts";

/** Thrown where the table lacks what a question needs. One instance serves, since a stack trace is slow to take. */
export const UNSUITED = new Error("The table does not suit this question.");

export function need<T>(value: T | undefined | null | false): T {
  if (value === undefined || value === null || value === false) throw UNSUITED;
  return value;
}

/** Abbreviations such as "Mech.mix.", and labels for whatever was left over. */
const NOT_SAID = /\p{Ll}\.(\p{L}|$)|^(others?|novel|new|misc\w*|various|mixed)$/iu;
const LIKE_A_WORD = /^(\w|In|As|At|No|Be|He)$/;

/** Which measurements can be quoted, and averaged. */
export const hasValues = ({ isScaled }: Variable): boolean => !isScaled;
export const isAverageable = ({ isScaled, hasPlaceholder }: Variable): boolean => !isScaled && !hasPlaceholder;

/** Chooses the parts of one question, each column at most once, and puts them into words. */
export class Composer {
  readonly skills = new Set<Skill>();
  readonly used = new Map<Variable, string>();
  /** The sampled rows that the question is still about. */
  rows: readonly number[];
  /** The measurement that the question is about. */
  asked: Variable | undefined;
  /** Whether elements go by name, once the first has settled it. */
  #spellsElements: boolean | undefined;
  readonly #usesAdjectives: boolean;

  constructor(
    readonly subject: Subject,
    readonly random: Random,
  ) {
    this.rows = subject.rows;

    this.#usesAdjectives = this.chance(0.6);
  }

  get one(): string {
    return this.subject.noun[0];
  }

  get many(): string {
    return this.subject.noun[1];
  }

  takes(...skills: Skill[]): void {
    for (const skill of skills) this.skills.add(skill);
  }

  chance(share: number): boolean {
    return this.random.fraction() < share;
  }

  anyOf<const T>(...choices: T[]): T {
    return this.random.pick(choices);
  }

  pick<T>(choices: readonly T[]): T {
    return this.random.pick(need(choices.length > 0 && choices));
  }

  /** Whether a column is unused, and could bear on what is asked. How a material was tested does not change what it is. */
  mayUse = (variable: Variable): boolean => {
    const isIntrinsic =
      this.asked?.quantity?.isPerformance === false &&
      this.subject.outcomes.some(({ quantity }) => quantity?.themes.some((theme) => /reaction|rate/.test(theme)));
    return !this.used.has(variable) && (variable.purpose !== "set" || variable.isOfMaterial || !isIntrinsic);
  };

  /** A column, by how interesting it is. The rows narrow to those that have it. */
  choose(variables: readonly Variable[]): Variable {
    const free = variables.filter(this.mayUse);
    let point = this.random.fraction() * free.reduce((sum, { interest }) => sum + interest, 0);
    const chosen = need(
      free.find(({ interest }) => {
        point -= interest;
        return point < 0;
      }),
    );
    // Two versions of one quantity go by the same word.
    const ending = this.asked && this.say(this.asked).split(" ").at(-1);
    this.used.set(chosen, chosen.names.find((name) => name.endsWith(` ${ending}`)) ?? this.random.pick(chosen.names));
    if (chosen.ascending.length < chosen.cells.length) this.keep((row) => chosen.cells[row] !== null);
    return chosen;
  }

  /** The measurement to ask about, and after that one which people study with it. */
  outcome(suits: (variable: Variable) => boolean = hasValues): Variable {
    const { asked } = this;
    const chosen = this.choose(
      this.subject.outcomes.filter((one) => suits(one) && !one.isRepeat && (!asked || areRelated(asked, one))),
    );
    this.asked ??= chosen;
    return chosen;
  }

  keep(holds: (row: number) => boolean, fewest = 1): void {
    this.rows = this.rows.filter(holds);
    need(this.rows.length >= fewest);
  }

  /** A column's value in a random row, so that common values come up most. */
  valueOf({ cells, isQuotable }: Variable): Value {
    const value = cells[this.random.pick(this.rows)] ?? null;
    return need(isQuotable.has(value) && !NOT_SAID.test(`${value}`) && value);
  }

  /** The column's name, the same throughout the question. */
  say(variable: Variable): string {
    return this.used.get(variable) ?? variable.label;
  }

  element(symbol: string): string {
    this.#spellsElements ??= LIKE_A_WORD.test(symbol) || this.chance(0.5);
    need(this.#spellsElements || !LIKE_A_WORD.test(symbol));
    return slot(this.#spellsElements ? elementName(symbol) : symbol);
  }

  /** A value as the question gives it. */
  quote({ column, unit: own }: Variable, value: Value, unit = own): string {
    if (typeof value === "number") return slot(value) + (!unit ? "" : unit === "%" ? "%" : ` ${unitWords(unit)}`);
    if (column.annotation.holds === "element_symbol") return this.element(value);
    return /[;?]|, | (and|or|is|with|as) |^[a-z]{1,2}$/.test(value) ? `"${slot(value)}"` : slot(value);
  }

  /** At times, another unit than the column's. */
  otherUnit(variable: Variable): string | undefined {
    if (!this.chance(0.3) || variable.otherUnits.length === 0) return undefined;
    this.takes("unit_conversion");
    return this.random.pick(variable.otherUnits);
  }

  /** A formula in the column's unit, at times converted, and the words that ask for that. */
  inSomeUnit(variable: Variable, formula = named(variable.name)): [formula: string, words: string] {
    const unit = this.otherUnit(variable);
    return unit ? [`convert(${formula}, '${unit}')`, ` (in ${unit})`] : [formula, ""];
  }

  /** The rows, where it matters what one is: "experiments on MgO-supported catalysts at 900 K". */
  scope(filters: readonly Filter[], number: 0 | 1 = 1): string {
    const { noun, isThing } = this.subject;
    const studied = this.studied(filters, isThing ? number : 1);
    return isThing
      ? studied
      : filters.some((one) => one.isOfMaterial)
        ? `${noun[number]} on ${studied}`
        : this.studied(filters, number);
  }

  /** What was studied: "MgO-supported catalysts tested at 900 K". */
  studied(filters: readonly Filter[], number: 0 | 1 = 1): string {
    const { noun, material, isThing } = this.subject;
    const isMaterial = isThing || filters.some((one) => one.isOfMaterial);
    const name = filters.find(({ isName }) => isName);
    const isOneOfSeveral = filters.filter(({ tail }) => tail.startsWith("containing")).length > 1;
    const front = filters.find(({ adjective }) => adjective && this.#usesAdjectives && !name && !isOneOfSeveral);
    const tails = filters.filter((one) => one !== front && one !== name).map(({ tail }) => tail);
    const after = (word: string): string =>
      listed(tails.filter((tail) => tail.startsWith(`${word} `)).map((tail) => tail.slice(word.length + 1)));
    const [containing, having, at] = ["containing", "with", "at"].map(after);
    const done = tails.filter((tail) => !/^(containing|with|at) /.test(tail));
    const said = listed(containing ? [`containing ${containing}`, ...done] : done);
    return [
      front?.adjective,
      name?.tail ?? (isMaterial ? material : noun)[number],
      // "aged at 900 K and aged for 2 h" has one verb.
      said.replace(/^(\S+)( .*) and \1 (?=at|for)/, "$1$2 "),
      having && `${said ? `and ` : ""}with ${having}`,
      at && isMaterial && !name && `${said ? "and " : ""}tested at ${at}`,
      at && (name || !isMaterial) && `at ${at}`,
    ]
      .filter(Boolean)
      .join(" ");
  }

  /** Two groups, the second without its noun. */
  rivals([first, second]: readonly [Filter, Filter]): [string, string] {
    const [a, b] = [this.studied([first]), this.studied([second])];
    const noun = first.isOfMaterial ? this.subject.material[1] : this.many;
    if (a.startsWith(`${noun} `)) return [a, b.replace(new RegExp(`^${noun} `), "those ")];
    return [a, b.replace(new RegExp(` ${noun}$`), " ones")];
  }

  /** "for catalysts on MgO than for those on CaO", or "at 500 K than at 400 K". */
  compared(groups: readonly [Filter, Filter]): string {
    const isSetting = groups.every(({ tail }) => tail.startsWith("at "));
    return (isSetting ? groups.map(({ tail }) => tail) : this.rivals(groups).map((one) => `for ${one}`)).join(" than ");
  }

  /** A question that starts in lower case, asked of the rows that meet the filters. */
  among(filters: readonly Filter[], question: string, word: string = this.anyOf("among", "for")): string {
    if (filters.length === 0) return question;
    return `${filters.some(({ isName }) => isName) ? "for" : word} ${this.studied(filters)}, ${question}`;
  }

  /** Asks for a figure, such as "the median yield", over the rows that meet the filters. */
  askFor(figure: string, filters: readonly Filter[]): string {
    const scope = filters.length > 0 ? this.studied(filters) : `all the ${this.many}`;
    const over = this.subject.isThing ? this.anyOf("of", "among") : this.anyOf("for", "reported for");
    return this.anyOf(
      `what is ${figure} ${over} ${scope}?`,
      `what is ${figure} ${over} ${scope}?`,
      `${this.anyOf("give", "find")} ${figure} ${over} ${scope}.`,
      `for ${scope}, what is ${figure}?`,
    );
  }
}
