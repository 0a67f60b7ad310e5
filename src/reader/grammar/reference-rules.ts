import { call, value as literal } from "../../plan/tree.ts";
import { linkFeatures } from "../lattice/link-features.ts";
import { against, apartBy, beside, compared, operatorOf, subjectOf, thanNumber } from "./comparisons.ts";
import { joined, POSITION } from "./expressions.ts";
import { type Condition, measureOf } from "./meanings.ts";
import { isCalculable, plainNumber } from "./measure-rules.ts";
import { made, type Rule, rule } from "./rule.ts";

const EXTREMES: Record<string, string> = { highest: "max", best: "max", lowest: "min", worst: "min" };
const namesRows = ({ sort, isAggregate, measure }: Condition): boolean =>
  !isAggregate &&
  !(sort === "is" && measure?.type === "number" && !measure.field?.column.profile?.isInteger && measure.cover === 0) &&
  (/^(is|mixed)$/.test(sort) || (sort === "has" && measure?.field?.flag !== undefined));

export const REFERENCE_RULES: Rule[] = [
  rule(
    "refers to rows",
    "reference",
    ["condition"],
    0,
    (_, { meaning }) => namesRows(meaning) && made({ condition: meaning }),
  ),
  rule("refers to measure", "reference", ["measure"], 0, (_, { meaning }) => made({ measure: meaning })),
  rule("refers to statistic", "reference", ["statistic"], 0, (_, cue) => made({ statistic: cue.meaning.name })),
  rule(
    "refers to extreme",
    "reference",
    ["superlative"],
    0,
    (_, { meaning: { name } }) => name in EXTREMES && made({ statistic: EXTREMES[name] }),
  ),
  rule(
    "reference of rows",
    "reference",
    ["reference", "condition"],
    3,
    (_, { meaning }, rows) =>
      !meaning.condition && namesRows(rows.meaning) && made({ ...meaning, condition: rows.meaning }),
  ),
  rule(
    "rows' reference",
    "reference",
    ["condition", "reference"],
    2,
    (_, rows, { meaning }) =>
      !meaning.condition && namesRows(rows.meaning) && made({ ...meaning, condition: rows.meaning }),
  ),
  rule(
    "reference narrowed",
    "reference",
    ["reference", "condition"],
    2,
    (_, { meaning }, { meaning: more }) =>
      meaning.condition !== undefined &&
      more.sort === "is" &&
      !more.isAggregate &&
      more.measure?.field !== meaning.condition.measure?.field &&
      made({
        ...meaning,
        condition: { test: joined("and", [meaning.condition.test, more.test]), isAggregate: false, sort: "mixed" },
      }),
  ),
  rule(
    "than whom",
    "reference",
    ["than", "reference"],
    2,
    (_, cue, { meaning }) => cue.meaning.phrase === "than" && made(meaning),
  ),
  rule("is above", "condition", ["measure", "comparative", "reference"], 3, (lattice, measure, cue, reference) =>
    compared(lattice, cue.meaning, measure.meaning, reference.meaning),
  ),
  rule("higher than", "condition", ["comparative", "measure", "reference"], 3, (lattice, cue, measure, reference) =>
    compared(lattice, cue.meaning, measure.meaning, reference.meaning),
  ),
  rule("heavier than", "condition", ["comparative", "reference"], 3, (lattice, cue, reference) =>
    lattice.links
      .filter(({ from, to }) => from === cue.from && to === cue.to)
      .flatMap((link) =>
        compared(lattice, cue.meaning, measureOf(link.field, link.cover), reference.meaning).map((built) => ({
          ...built,
          features: [...built.features, ...linkFeatures(link, lattice)],
        })),
      ),
  ),
  rule("is the same", "condition", ["measure", "likeness", "reference"], 3, (lattice, measure, cue, reference) =>
    compared(lattice, cue.meaning, measure.meaning, reference.meaning),
  ),
  rule("same as", "condition", ["likeness", "measure", "reference"], 3, (lattice, cue, measure, reference) =>
    reference.from > measure.to ? compared(lattice, cue.meaning, measure.meaning, reference.meaning) : [],
  ),
  rule(
    "higher than number",
    "condition",
    ["comparative", "measure", "than", "values"],
    1,
    (lattice, cue, measure, _, values) =>
      thanNumber(lattice, operatorOf(cue.meaning, measure.meaning), measure.meaning, values.meaning),
  ),
  rule("above a level of", "condition", ["comparative", "measure", "values"], 1, (lattice, cue, measure, values) =>
    /er$/.test(cue.meaning.phrase) && !/over|under/.test(cue.meaning.phrase)
      ? []
      : thanNumber(lattice, operatorOf(cue.meaning, measure.meaning), measure.meaning, values.meaning),
  ),
  rule("at least a level of", "condition", ["likeness", "measure", "values"], 1, (lattice, cue, measure, values) =>
    thanNumber(lattice, operatorOf(cue.meaning, measure.meaning), measure.meaning, values.meaning),
  ),
  rule("times the", "condition", ["measure", "factor", "reference"], 2, (lattice, { meaning }, factor, reference) =>
    isCalculable(meaning) ? against(lattice, factor.meaning.op, meaning, reference.meaning, factor.meaning.number) : [],
  ),
  rule("times its", "condition", ["factor", "reference"], 1, (lattice, { meaning: factor }, { meaning }) => {
    const own = subjectOf(meaning);
    return own && isCalculable(own) ? against(lattice, factor.op, own, meaning, factor.number) : [];
  }),
  rule("above its", "condition", ["comparative", "reference"], 2, (lattice, cue, { meaning }) => {
    const own = subjectOf(meaning);
    return own ? compared(lattice, cue.meaning, own, meaning) : [];
  }),
  rule("above by", "condition", ["measure", "values", "comparative", "measure"], 2, (lattice, left, by, cue, right) =>
    apartBy(lattice, cue.meaning, left.meaning, right.meaning, by.meaning),
  ),
  rule(
    "exceeds by",
    "condition",
    ["measure", "comparative", "measure", "values"],
    2,
    (lattice, left, cue, right, by) =>
      lattice.tokens[by.from - 1]?.lower === "by"
        ? apartBy(lattice, cue.meaning, left.meaning, right.meaning, by.meaning)
        : [],
  ),
  rule(
    "same two as",
    "condition",
    ["likeness", "measure", "joiner", "measure", "reference"],
    2,
    (lattice, cue, first, joiner, second, { meaning: reference }) => {
      const [some, others] = [first, second].map(({ meaning }) => compared(lattice, cue.meaning, meaning, reference));
      if (joiner.meaning.name !== "and" || reference.measure || !reference.condition) return [];
      return (some ?? []).map(({ meaning, features }, at) => {
        const other = others?.[at]?.meaning.test;
        return other && made({ ...meaning, test: joined("and", [meaning.test, other]) }, ...features);
      });
    },
  ),
  rule("beside", "condition", ["neighbour", "condition"], 3, (lattice, cue, anchor) =>
    beside(lattice, cue.meaning, anchor),
  ),
  rule("row number", "condition", ["rows", "values"], 1, (_, noun, values) => {
    const place = plainNumber(values.meaning);
    return (
      noun.meaning === "row" &&
      place !== undefined &&
      made({ test: call("=", POSITION, literal(place)), isAggregate: false, sort: "is" } as Condition)
    );
  }),
];
