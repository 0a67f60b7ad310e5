// Several columns held against one value, as in "Al2O3, CaO or Fe2O3 above 5".
import { parseFormula } from "../../notation/formula.ts";
import { type Lattice, wordAt } from "../lattice/lattice.ts";
import type { Field } from "../lexicon/fields.ts";
import type { Span } from "../mentions/tokens.ts";
import { bind } from "./bind.ts";
import { joined } from "./expressions.ts";
import type { Condition } from "./meanings.ts";
import { presence } from "./presence.ts";
import { made, type Rule, rule } from "./rule.ts";

const LEADS_ON = /^(that|which|is|are|of|both|all|each|contents?|levels?|values?)$/;

/** Whether a column must share the bound of the next. Al2O3 does in "Al2O3 and CaO above 5", but not Mn in "Mn and yield above 5". */
export function sharesBound(lattice: Lattice, field: Field, { from, to }: Span): boolean {
  const { tokens, links, values } = lattice;
  if (field.column.type !== "number" || field.flag?.isAmount === false || !/^(and|or|,)$/.test(wordAt(lattice, to)))
    return false;
  const next = /^(and|or)$/.test(wordAt(lattice, to + 1)) ? to + 2 : to + 1;
  const areSubstances = [from, next].every((at) => parseFormula(tokens[at]?.text ?? ""));
  const isSaid = /^(both|either)$/.test(tokens[from - 1]?.lower ?? "") && !field.flag;
  const isBounded = (end: number): boolean =>
    values.some(
      (one) =>
        one.op !== "=" && one.from >= end && tokens.slice(end, one.from).every(({ lower }) => LEADS_ON.test(lower)),
    );
  return links.some(
    (link) =>
      link.from === next &&
      link.field.column.type === "number" &&
      (isSaid || (areSubstances && link.field.column.annotation.unit === field.column.annotation.unit)) &&
      (isBounded(link.to) || sharesBound(lattice, link.field, link)),
  );
}

export const TWO_COLUMNS: Rule = rule(
  "two columns",
  "condition",
  ["measure", "joiner", "condition"],
  1,
  (lattice, { meaning: measure }, cue, { meaning: rest }) => {
    // In "A, B or C above 5", the last column has the value and the last word joins them all.
    const { last: other = rest, joiner = cue.meaning.name === "or" ? "or" : "and" } = rest.shared ?? {};
    if (rest.shared && cue.meaning.phrase !== "," && cue.meaning.name !== joiner) return [];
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
          test: joined(joiner, [meaning.test, rest.test]),
          isAggregate: false,
          sort: "mixed",
          ...(values && { shared: { last: other, joiner } }),
        },
        `two columns ${sort} after ${wordAt(lattice, cue.from - 2)}`,
        `two columns ${lattice.text.includes("both")}`,
      ),
    );
  },
);
