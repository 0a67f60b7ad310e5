import { call, value as literal } from "../../plan/tree.ts";
import { governorOf, wordAt, wordBefore } from "../lattice/lattice.ts";
import { bind } from "./bind.ts";
import { joined } from "./expressions.ts";
import { type Condition, ROW_COUNT } from "./meanings.ts";
import { checked, flagOf, having, negations } from "./presence.ts";
import { made, type Rule, rule } from "./rule.ts";
import { sharesBound, TWO_COLUMNS } from "./shared-bound.ts";
import { bound, ofGroups, pairedAmounts, unnamed } from "./value-tests.ts";

export const CONDITION_RULES: Rule[] = [
  rule("column first", "condition", ["measure", "values"], 4, (lattice, measure, values) =>
    bound(lattice, measure, values.meaning, "column first"),
  ),
  rule("value first", "condition", ["values", "measure"], 3, (lattice, values, measure) =>
    lattice.tokens.slice(values.to, measure.from).some(({ lower }) => lower === "," || lower === "and")
      ? []
      : bound(lattice, measure, values.meaning, "value first"),
  ),
  rule("value alone", "condition", ["values"], 0, unnamed),
  rule(
    "column split",
    "condition",
    ["condition", "measure"],
    1,
    (_, { meaning }, measure) =>
      meaning.measure?.field !== undefined &&
      meaning.measure.cover > 0 &&
      meaning.measure.field === measure.meaning.field &&
      made(meaning),
  ),
  rule("amount of", "condition", ["values", "values"], 3, (lattice, what, amount) =>
    pairedAmounts(lattice, what.meaning, amount.meaning),
  ),
  rule("amount first", "condition", ["values", "values"], 1, (lattice, amount, what) =>
    pairedAmounts(lattice, what.meaning, amount.meaning),
  ),
  rule("number of rows", "condition", ["values", "rows"], 1, (lattice, values) =>
    bind(lattice, ROW_COUNT, values.meaning),
  ),
  rule("so many such", "condition", ["values", "condition"], 1, (lattice, amount, { meaning }) =>
    /^(is|has)$/.test(meaning.sort) && !meaning.isAggregate && amount.meaning.members.every(({ op }) => op !== "=")
      ? bind(
          lattice,
          { ...ROW_COUNT, value: { kind: "aggregate", name: "count", of: [], where: meaning.test } },
          amount.meaning,
        )
      : [],
  ),
  rule("count compared", "condition", ["count", "values"], 3, (lattice, _, values) =>
    bind(lattice, ROW_COUNT, values.meaning),
  ),
  rule("times", "condition", ["values"], 0, (lattice, { meaning, to }) =>
    /^(once|twice)$/.test(lattice.tokens[to - 1]?.lower ?? "") ? bind(lattice, ROW_COUNT, meaning) : [],
  ),
  rule("on average", "condition", ["condition", "statistic"], 1, (lattice, { meaning }, cue) =>
    ofGroups(lattice, cue.meaning.name, meaning),
  ),
  rule("averages", "condition", ["statistic", "condition"], 1, (lattice, cue, { meaning }) =>
    ofGroups(lattice, cue.meaning.name, meaning),
  ),
  rule("has", "condition", ["measure"], 0, (lattice, { meaning, from, to }) => {
    const { field } = meaning;
    if (!field || meaning.value.kind !== "column") return undefined;
    const sort = flagOf(field)
      ? field.flag
        ? field.flag.isAmount
          ? "amount"
          : "flag"
        : "count"
      : lattice.labels.nothingsIn(field.column).length > 0
        ? "or none"
        : field.column.profile?.missing
          ? "gaps"
          : "full";
    // That a measured column merely has a value is worth saying only after such a word.
    const isListed = /^(or|and|nor)$/.test(wordBefore(lattice, from));
    const isAnnounced = isListed
      ? !lattice.cues.some((cue) => cue.kind === "missing" || /^lack/.test(cue.phrase))
      : /^(no|non|without|a|an|any|has|have|had|with|some|neither|either|both|zero|lack\w*|report\w*)$/.test(
          lattice.tokens[from - 1]?.lower ?? "",
        );
    const isBare = !isAnnounced && (/full|gaps/.test(sort) || (sort === "count" && !field.column.profile?.isInteger));
    const isTelling =
      !isBare &&
      !sharesBound(lattice, field, { from, to }) &&
      (sort !== "full" || /^(no|without)$/.test(wordAt(lattice, from - 1)));
    return (
      isTelling &&
      made(
        having(lattice, meaning, field),
        `has ${sort}`,
        `has ${sort} under ${governorOf(lattice, from)}`,
        `has before ${wordAt(lattice, to)}`,
      )
    );
  }),
  rule("on the hull", "condition", ["measure"], 0, (lattice, { meaning, from }) =>
    meaning.field?.foldedHeader.includes("hull") &&
    meaning.type === "number" &&
    wordBefore(lattice, from) === "on" &&
    meaning.field.foldedHeader.match(/^e|energy|above/)
      ? made<Condition>({
          test: call("<=", meaning.value, literal(0)),
          isAggregate: false,
          measure: meaning,
          sort: "has",
        })
      : undefined,
  ),
  rule("has not", "condition", ["absence"], 0, (lattice, { meaning }) =>
    meaning.field ? negations(having(lattice, meaning, meaning.field), "un") : [],
  ),
  TWO_COLUMNS,
  TWO_COLUMNS,
  rule(
    "in either column",
    "condition",
    ["values", "measure", "joiner", "measure"],
    3,
    (lattice, values, first, cue, second) => {
      const [one, other] = [first, second].map(({ meaning }) => bind(lattice, meaning, values.meaning)[0]);
      const isSaid =
        /^(either|both)$/.test(lattice.tokens[first.from - 1]?.lower ?? "") ||
        (cue.meaning.name === "or" && wordBefore(lattice, first.from) === "as");
      if (
        !one ||
        !other ||
        !isSaid ||
        first.meaning.field === second.meaning.field ||
        first.meaning.isAggregate ||
        second.meaning.isAggregate
      )
        return undefined;
      const test = joined(cue.meaning.name === "or" ? "or" : "and", [one.meaning.test, other.meaning.test]);
      return { ...one, meaning: { test, isAggregate: false, sort: "mixed" } as Condition };
    },
  ),
  rule(
    "contains some",
    "condition",
    ["contains", "condition"],
    2,
    (_, __, { meaning }) => meaning.sort === "has" && made(meaning),
  ),
  rule(
    "containing some",
    "condition",
    ["condition", "contains"],
    1,
    (_, { meaning }) => meaning.sort === "has" && made(meaning),
  ),
  rule("missing first", "condition", ["missing", "measure"], 2, (_, __, measure) => checked(measure, false)),
  rule("missing after", "condition", ["measure", "missing"], 3, (_, measure) => checked(measure, false)),
  rule("present first", "condition", ["present", "measure"], 1, (_, __, measure) => checked(measure, true)),
  rule("present after", "condition", ["measure", "present"], 2, (_, measure) => checked(measure, true)),
];
