// In a long table one column says what was measured and another how much, so a label can stand for a measure.
import { memoizedFor } from "../../support/memo.ts";
import type { Lattice } from "../lattice/lattice.ts";
import type { Field } from "../lexicon/fields.ts";
import type { Lexicon } from "../lexicon/lexicon.ts";
import { bind } from "./bind.ts";
import { type Condition, type Measure, measureOf, type Part } from "./meanings.ts";
import { measurePart } from "./parts.ts";
import { made, type Rule, rule } from "./rule.ts";

const WHAT =
  /^(param(eter)?|variable|analyte|property|metric|quantity|characteristic|indicator|observable|endpoint|assay|constituent|pollutant|measure(ment)?|trait|test)( ?(name|type))?$/;
const HOW_MUCH = /^((measured|result|numeric) ?)?(val(ue)?|res(ult)?|reading|amount|conc(entration)?)$/;

const valueFieldOf = memoizedFor(({ fields }: Lexicon): { field?: Field } => ({
  field: fields.find(({ column, foldedHeader }) => column.type === "number" && HOW_MUCH.test(foldedHeader)),
}));

function measureNamedBy({ lexicon }: Lattice, { sort, measure }: Condition): Measure | undefined {
  const { field } = valueFieldOf(lexicon);
  return field && sort === "is" && WHAT.test(measure?.field?.foldedHeader ?? "") ? measureOf(field, 1) : undefined;
}

const conditionPart = (condition: Condition): Part => ({ role: "condition", condition });

export const LONG_TABLE_RULES: Rule[] = [
  rule("label as measure", "parts", ["condition"], 0, (lattice, { meaning }) => {
    const measure = measureNamedBy(lattice, meaning);
    const isNamed = lattice.links.some(({ field, cover }) => field === measure?.field && cover > 0.9);
    return measure && !isNamed && made([conditionPart(meaning), measurePart(measure)], "condition is");
  }),
  rule("label compared", "parts", ["condition", "values"], 3, (lattice, { meaning }, values) => {
    const measure = measureNamedBy(lattice, meaning);
    return (measure ? bind(lattice, measure, values.meaning) : []).map((built) => ({
      ...built,
      meaning: [meaning, built.meaning].map(conditionPart),
    }));
  }),
];
