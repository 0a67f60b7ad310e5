import type { Expression } from "../../plan/tree.ts";
import { call, column, value as literal } from "../../plan/tree.ts";
import { governorOf, type Lattice, wordAt } from "../lattice/lattice.ts";
import type { Field } from "../lexicon/fields.ts";
import type { Token } from "../mentions/tokens.ts";
import { band } from "../ranker/features.ts";
import { bind } from "./bind.ts";
import { denied, joined } from "./expressions.ts";
import {
  type Category,
  type Condition,
  type Meanings,
  type Measure,
  measureOf,
  ROW_COUNT,
  sortOf,
  statisticOf,
  type Values,
} from "./meanings.ts";
import { amountsOf, isCalculable } from "./measure-rules.ts";
import { type Built, made, type Phrase, type Rule, rule } from "./rule.ts";

const MOST_LISTED = 12;
const isSmall = ({ lower }: Token): boolean => /^(is|of|are|was|=|:|at|a|the|as)$/.test(lower);

/** One rule joins two phrases of any category that says how. */
function coordination<C extends Category>(
  category: C,
  join: (joiner: "and" | "or", left: Meanings[C], right: Meanings[C]) => Built<Meanings[C]> | false,
): Rule {
  return rule(`${category} joined`, category, [category, "joiner", category], 2, (_, left, cue, right) =>
    join(cue.meaning.name === "or" ? "or" : "and", left.meaning, right.meaning),
  );
}

const joinValues = coordination("values", (joiner, left: Values, right: Values) => {
  const members = [...left.members, ...right.members];
  const isAlike = members.every(({ kind }) => (kind === "text") === (members[0]?.kind === "text"));
  if (
    !isAlike ||
    members.length > MOST_LISTED ||
    left.members.length > 1 ||
    left.joiner === "range" ||
    right.joiner === "range"
  )
    return false;
  // In "A, B or C" the last word joins them all, and in "300, 400 and 500 K" the last unit is that of all.
  const unit = members.at(-1)?.unit;
  const shared = members.map((member) => (member.unit || member.kind !== "number" ? member : { ...member, unit }));
  return made({ members: shared, joiner: right.members.length > 1 ? right.joiner : joiner });
});

const joinConditions = coordination("condition", (joiner, left: Condition, right: Condition) => {
  if (left.isAggregate !== right.isAggregate) return false;
  const isSame = left.measure !== undefined && left.measure.field === right.measure?.field;
  const isList = isSame && left.sort === "is" && /is|list/.test(right.sort);
  if (joiner === "and" && !isList) return false;
  const test = joined("or", [left.test, right.test]);
  const members = [left.test, ...(right.members ?? [right.test])];
  const opposite = left.opposite && right.opposite && joined("and", [left.opposite, right.opposite]);
  const list = isList
    ? ({ sort: "list", members, measure: left.measure, opposite } as const)
    : ({ sort: "mixed" } as const);
  return made(
    { test, isAggregate: left.isAggregate, ...list },
    `conditions with ${joiner} ${isSame ? "on one column" : "apart"}`,
  );
});

function bound(
  lattice: Lattice,
  { meaning: measure, to }: Phrase<Measure>,
  values: Values,
  order: string,
): Built<Condition>[] {
  const [first] = values.members;
  if (
    first &&
    first.to === first.from + 1 &&
    lattice.tokens[first.from]?.kind === "function" &&
    (first.from < to || first.from > to + 1)
  )
    return [];
  const sort = `${first?.kind} ${first?.op === "=" ? "equals" : "compares"}`;
  // A named column that holds Ni itself is asked for Ni, not for its compounds.
  const isMeant = ({ features }: Built<Condition>): boolean =>
    order !== "column first" || !features.includes("element plain held");
  const own = bind(lattice, measure, values)
    .filter(isMeant)
    .map((built) => ({
      ...built,
      features: [
        ...built.features,
        `${order} ${sort}`,
        `${order} ${sort} ${sortOf(measure)}`,

        [`named ${first?.kind} cover`, measure.cover] as const,
      ],
    }));
  // "More than one species" counts labels.
  if (measure.type !== "text" || measure.isAggregate || first?.kind !== "number" || order !== "value first") return own;
  const counted = bind(lattice, statisticOf("count_distinct", measure), values);
  return [...own, ...counted.map((built) => ({ ...built, features: [...built.features, "counts labels"] }))];
}

/** A value whose column is not named beside it, but shows in its unit, in the cells, or elsewhere in the question. */
function unnamed(lattice: Lattice, { meaning: values, from, to }: Phrase<Values>): Built<Condition>[] {
  const [first] = values.members;
  // "A" and "in" are values only beside their column's name.
  if (
    !first ||
    values.members.some((one) => lattice.tokens.slice(one.from, one.to).every(({ kind }) => kind === "function"))
  )
    return [];
  const sort = `${first.kind} ${first.op === "=" ? "equals" : "compares"}`;
  const holders = new Set(values.members.flatMap(({ hits }) => hits.map((hit) => hit.column)));
  const found = lattice.fields.flatMap((field) => {
    const links = lattice.links.filter((link) => link.field === field);
    const isHeld = holders.has(field.column.name) || field.names.some((name) => holders.has(name));
    const isPossible =
      first.kind === "number"
        ? (first.unit && field.column.annotation.unit) || /date/.test(field.column.type) || /^\d{4}$/.test(first.text)
        : first.kind === "date" || first.isLiteral;
    const isEarlier = lattice.earlierColumns.includes(field.names[0] ?? "");
    if (links.length === 0 && !isHeld && !isPossible && !isEarlier) return [];
    const cover = (some: typeof links): number => Math.max(0, ...some.map((link) => link.cover));
    const [inside, elsewhere] = [
      links.filter((link) => link.from >= from && link.to <= first.core.from),
      links.filter((link) => link.to <= from || link.from >= to),
    ];
    // A name that stands right before a value is read with it, by the rule for that.
    const isNamedHere = elsewhere.some(
      (link) =>
        link.to <= from &&
        link.cover >= 0.5 &&
        lattice.tokens.slice(link.to, from).every(isSmall) &&
        from - link.to <= 2,
    );
    if (isNamedHere && !isEarlier) return [];
    const near = elsewhere.filter((link) => link.cover > 0.9);
    const measure = measureOf(field, 0);
    return bind(lattice, measure, values)
      .filter(({ remarks }) => !remarks?.doubts?.length || isEarlier)
      .filter(
        ({ isEvident }) =>
          isEvident ||
          isEarlier ||
          (first.kind === "number" &&
            inside.length +
              (first.unit && first.unit !== "%" && !field.column.annotation.unit ? near.length : elsewhere.length) >
              0),
      )
      .map((built) => ({
        ...built,
        features: [
          ...built.features,
          `unnamed ${sort} ${built.isEvident ? "evident" : "not evident"}`,
          `unnamed ${sort} of ${sortOf(measure)}`,
          `unnamed ${first.kind} named elsewhere ${band(cover(elsewhere), 0.1, 0.5, 0.9)}`,
          isEarlier && `unnamed ${first.kind} of the earlier question`,
          inside.length > 0 && "unnamed but for its comparison",
          first.unit && `unnamed with unit ${field.isPlainQuantity ? "plain" : "qualified"}`,
          first.unit && `unnamed with unit ${sort} ${(field.column.profile?.distinct ?? 0) <= 12 ? "few" : "many"}`,
          first.unit &&
            /\b(r(eactio|x)?n|react\w*|test|operating|measur\w+|run|bed)\b/i.test(field.foldedHeader) &&
            "unnamed setting of the run",
          first.kind === "number" && `unnamed number under ${governorOf(lattice, from)}`,
          first.kind === "number" &&
            !first.unit &&
            `unnamed bare number ${sortOf(measure)} after ${wordAt(lattice, from - 1)}`,
          field.table !== lattice.lexicon.table.name && "unnamed in joined",
          field === lattice.fields[0] && `unnamed ${first.kind} in first column`,
        ],
      }));
  });
  const rivals = band(found.length, 2, 3, 6);
  return found.map((built) => ({ ...built, features: [...built.features, `unnamed ${first.kind} among ${rivals}`] }));
}

/** A full column of numbers that starts at 0 also says whether there is any: "no visits". */
function flagOf({ flag, column: { type, profile } }: Field): Field["flag"] {
  return (
    flag ??
    (type === "number" && profile?.min === 0 && profile.missing === 0 ? { isAmount: true, yes: 1, no: 0 } : undefined)
  );
}

/** "Stable", "with a promoter", "contains Ni": a column that says whether a row has something. */
function having({ labels }: Lattice, measure: Measure, field: Field): Condition {
  const each = (test: (cell: Expression) => Expression): Expression =>
    joined(
      "or",
      field.names.map((name) => test(column(name))),
    );
  const flag = flagOf(field);
  const common = { isAggregate: false, measure, sort: "has" } as const;
  if (flag) {
    const test = flag.isAmount ? call(">", measure.value, literal(0)) : call("=", measure.value, literal(flag.yes));
    return { ...common, test, opposite: call("=", measure.value, literal(flag.no)) };
  }
  const nothings = labels.nothingsIn(field.column);
  if (nothings.length === 0) return { ...common, ...presence(measure, true), sort: "has" };
  return {
    ...common,
    test: each((cell) =>
      joined(
        "and",
        nothings.map((nothing) => call("!=", cell, literal(nothing))),
      ),
    ),
  };
}

function presence(measure: Measure, isPresent: boolean): Condition {
  const cells = measure.field && measure.value.kind === "column" ? measure.field.names.map(column) : [measure.value];
  const [present, missing] = [
    joined(
      "or",
      cells.map((cell) => call("present", cell)),
    ),
    joined(
      "and",
      cells.map((cell) => call("missing", cell)),
    ),
  ];
  const [test, opposite] = isPresent ? [present, missing] : [missing, present];
  return { test, opposite, measure, isAggregate: false, sort: isPresent ? "has" : "lacks" };
}

function checked({ meaning: measure }: Phrase<Measure>, isPresent: boolean): Built<Condition> | false {
  return (
    !measure.isAggregate &&
    made(presence(measure, isPresent), `checks column with gaps ${measure.field?.column.profile?.missing !== 0}`)
  );
}

function negations(condition: Condition, word: string): Built<Condition>[] {
  const { test, opposite, measure, sort } = condition;
  const denial = (denying: Expression): Condition => ({
    ...condition,
    test: denying,
    opposite: test,
    members: undefined,
    values: undefined,
    sort: sort === "has" ? "lacks" : sort === "lacks" ? "has" : "denied",
  });
  const features = [`not ${sort}`, `not ${sort} by "${word}"`];
  const hasGaps = measure?.field?.column.profile?.missing !== 0;
  if (!opposite) return [made(denial(denied(test)), ...features)];
  if (!hasGaps || /has|lacks/.test(sort)) return [made(denial(opposite), ...features)];
  // "Other than Pt" leaves out rows with no value, and "without Pt" keeps them.
  const assumptions = [`Rows with no ${measure?.field?.column.name} are included.`];
  return [
    made(denial(opposite), ...features),
    { ...made(denial(denied(test)), ...features, `not keeps gaps by "${word}"`), remarks: { assumptions } },
  ];
}

function ofGroups(
  lattice: Lattice,
  statistic: string,
  { measure, values, isAggregate }: Condition,
): Built<Condition>[] {
  if (!measure || !values || isAggregate || !isCalculable(measure)) return [];
  return bind(lattice, statisticOf(statistic, measure), values).map(({ meaning }) => made(meaning));
}

const contained = ({ meaning }: Phrase<Values>): Built<Values> | false =>
  meaning.members[0]?.kind === "text" && !meaning.isContained && made({ ...meaning, isContained: true });

export const VALUE_RULES: Rule[] = [
  joinValues,
  joinValues,
  joinValues,
  joinValues,
  rule("contains", "values", ["contains", "values"], 2, (_, __, values) => contained(values)),
  rule("containing", "values", ["values", "contains"], 1, (_, values) => contained(values)),
];

export const CONDITION_RULES: Rule[] = [
  rule("column first", "condition", ["measure", "values"], 4, (lattice, measure, values) =>
    bound(lattice, measure, values.meaning, "column first"),
  ),
  rule("value first", "condition", ["values", "measure"], 3, (lattice, values, measure) =>
    bound(lattice, measure, values.meaning, "value first"),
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
    const isBare =
      /full|gaps/.test(sort) &&
      !/^(no|without|a|an|any|has|have|with|lack\w*|both|report\w*|or|and|nor)$/.test(
        lattice.tokens[from - 1]?.lower ?? "",
      );
    const isTelling = !isBare && (sort !== "full" || /^(no|without)$/.test(wordAt(lattice, from - 1)));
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
  rule("has not", "condition", ["absence"], 0, (lattice, { meaning }) =>
    meaning.field ? negations(having(lattice, meaning, meaning.field), "un") : [],
  ),
  rule(
    "two columns",
    "condition",
    ["measure", "joiner", "condition"],
    1,
    (lattice, { meaning: measure }, cue, { meaning: other }) => {
      const { values, sort } = other;
      if (
        !other.measure?.cover ||
        measure.field === other.measure.field ||
        measure.type !== other.measure.type ||
        measure.isAggregate ||
        other.isAggregate
      )
        return [];
      const own = values
        ? bind(lattice, measure, values).slice(0, 1)
        : /has|lacks/.test(sort)
          ? [made(presence(measure, sort === "has"))]
          : [];
      return own.map(({ meaning }) =>
        made<Condition>(
          {
            test: joined(cue.meaning.name === "or" ? "or" : "and", [meaning.test, other.test]),
            isAggregate: false,
            sort: "mixed",
          },
          `two columns ${sort} after ${wordAt(lattice, cue.from - 2)}`,
          `two columns ${lattice.text.includes("both")}`,
        ),
      );
    },
  ),
  rule(
    "or another",
    "condition",
    ["condition", "joiner", "measure"],
    1,
    (_, { meaning: first }, cue, { meaning: measure }) => {
      if (first.sort !== "lacks" || first.measure?.field === measure.field || measure.value.kind !== "column")
        return undefined;
      const test = joined(cue.meaning.name === "or" ? "or" : "and", [first.test, presence(measure, false).test]);
      return made<Condition>({ test, isAggregate: false, sort: "mixed" });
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

/** Rules that take conditions of every kind, and so come after all the others. */
export const LOGIC_RULES: Rule[] = [
  joinConditions,
  joinConditions,
  rule("column denied", "condition", ["measure", "not", "values"], 2, (lattice, measure, cue, values) =>
    bound(lattice, measure, values.meaning, "column first").flatMap((built) =>
      negations(built.meaning, cue.meaning.phrase).map((denial) => ({
        ...denial,
        features: [...built.features, ...denial.features],
        remarks: { ...built.remarks, ...denial.remarks },
      })),
    ),
  ),
  rule("free", "condition", ["condition", "not"], 2, (_, { meaning }, cue) =>
    cue.meaning.name === "after" ? negations(meaning, cue.meaning.phrase) : [],
  ),
  rule("not", "condition", ["not", "condition"], 4, (_, cue, { meaning }) =>
    cue.meaning.name === "after" ? [] : negations(meaning, cue.meaning.phrase),
  ),
  rule("except", "condition", ["not", "condition"], 4, (_, cue, { meaning }) =>
    cue.meaning.name === "except" && meaning.sort === "lacks" ? negations(meaning, "except") : [],
  ),
];

/** "W above 5 mol%" tests the amount beside W, in whichever numbered pair has it. */
function pairedAmounts(lattice: Lattice, what: Values, amount: Values): Built<Condition>[] {
  if (amount.members[0]?.kind !== "number") return [];
  return amountsOf(lattice, what).flatMap((pairs) => {
    const tests = pairs.flatMap((pair) => bind(lattice, pair.amount, amount).slice(0, 1));
    if (tests.length < pairs.length) return [];
    const test = joined(
      "or",
      pairs.map(({ held }, at) => joined("and", [held, tests[at]?.meaning.test ?? held])),
    );
    const features = (tests[0]?.features ?? []).filter(
      (feature) => typeof feature === "string" && feature.startsWith("unit"),
    );
    const { doubts, assumptions } = tests[0]?.remarks ?? {};
    const isMisfit = features.includes("unit wrong");
    return {
      ...made({ test, isAggregate: false, sort: "mixed" } as Condition, "paired amount", ...features),
      remarks: isMisfit ? { doubts } : { assumptions },
    };
  });
}
