import { memoizedFor } from "../../support/memo.ts";
import type { ColumnLink } from "../lattice/column-links.ts";
import { governorOf, type Lattice, wordAt } from "../lattice/lattice.ts";
import { isNamedFor } from "../lexicon/dimensions.ts";
import type { Field } from "../lexicon/fields.ts";
import { isPlural, overlaps, type Token } from "../mentions/tokens.ts";
import type { ValueMention } from "../mentions/value.ts";
import { band } from "../ranker/features.ts";
import { bind } from "./bind.ts";
import { joined } from "./expressions.ts";
import { type Condition, type Measure, measureOf, sortOf, statisticOf, type Values } from "./meanings.ts";
import { amountsOf, isCalculable } from "./measure-rules.ts";
import { type Built, made, type Phrase } from "./rule.ts";

const isSmall = ({ lower }: Token): boolean => /^(is|of|are|was|=|:|at|a|the|as)$/.test(lower);

const linksByField = memoizedFor(({ links }: Lattice): Map<Field, ColumnLink[]> => {
  const byField = new Map<Field, ColumnLink[]>();
  for (const link of links) (byField.get(link.field) ?? byField.set(link.field, []).get(link.field))?.push(link);
  return byField;
});

export function bound(
  lattice: Lattice,
  { meaning: measure, to }: Phrase<Measure>,
  values: Values,
  order: string,
): Built<Condition>[] {
  const [first] = values.members;
  if (
    first?.kind === "text" &&
    first.to === first.from + 1 &&
    lattice.tokens[first.from]?.kind === "function" &&
    (first.from < to || first.from > to + 1)
  )
    return [];
  // A label of another column is this one's only where it is said to be, as in "whose support is Pt".
  const isSaid = order === "column first" && lattice.tokens.slice(to, first?.from).every(isSmall);
  const isElsewhere = ({ kind, hits }: ValueMention): boolean =>
    kind === "text" && hits.length > 0 && !hits.some(({ column }) => measure.field?.names.includes(column));
  const isMisplaced = !(isSaid && values.members.length === 1) && values.members.some(isElsewhere);
  const sort = `${first?.kind} ${first?.op === "=" ? "equals" : "compares"}`;
  // A named column that holds Ni itself is asked for Ni, not for its compounds.
  const isMeant = ({ features, remarks }: Built<Condition>): boolean =>
    (order !== "column first" || !features.includes("element plain held")) && !(isMisplaced && remarks?.absent?.length);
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
export function unnamed(lattice: Lattice, { meaning: values, from, to }: Phrase<Values>): Built<Condition>[] {
  const [first] = values.members;
  // "A" and "in" are values only beside their column's name.
  if (
    !first ||
    values.members.some(
      (one) => one.kind !== "date" && lattice.tokens.slice(one.from, one.to).every(({ kind }) => kind === "function"),
    )
  )
    return [];
  // "Which 2 lakes" says how many are wanted.
  const isAmount = /^(which|what|top|those)$/.test(wordAt(lattice, from - 1)) && isPlural(lattice.tokens[to]);
  if (isAmount && first.kind === "number" && !first.unit && first.op === "=") return [];
  const sort = `${first.kind} ${first.op === "=" ? "equals" : "compares"}`;
  const holders = new Set(values.members.flatMap(({ hits }) => hits.map((hit) => hit.column)));
  // "Those over 60" leaves the age unsaid.
  const isAge = ({ terms }: Field): boolean =>
    first.kind === "number" && first.op !== "=" && !first.unit && terms.get("ag") === 1;
  const found = lattice.fields.flatMap((field) => {
    const links = linksByField(lattice).get(field) ?? [];
    const isHeld = holders.has(field.column.name) || field.names.some((name) => holders.has(name));
    const isPossible =
      first.kind === "number"
        ? isAge(field) ||
          (first.unit && (field.column.annotation.unit || isNamedFor(field, first.unit))) ||
          /date/.test(field.column.type) ||
          /^\d{4}$/.test(first.text)
        : first.kind === "date" || first.isLiteral;
    const isEarlier = lattice.earlierColumns.includes(field.names[0] ?? "");
    if (links.length === 0 && !isHeld && !isPossible && !isEarlier) return [];
    const cover = (some: typeof links): number => Math.max(0, ...some.map((link) => link.cover));
    const [inside, elsewhere] = [
      links.filter((link) => link.from >= from && link.to <= to && !overlaps(link, first.core)),
      links.filter((link) => link.to <= from || link.from >= to),
    ];
    // A name that stands right before a value is read with it, by the rule for that.
    const isNamedHere = elsewhere.some(
      (link) =>
        link.to <= from &&
        link.cover >= 0.5 &&
        link.words.get(link.to - 1)?.how === "same" &&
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
          isAge(field) ||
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
          isAge(field) && "unnamed age",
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

export function ofGroups(
  lattice: Lattice,
  statistic: string,
  { measure, values, isAggregate }: Condition,
): Built<Condition>[] {
  if (!measure || !values || isAggregate || !isCalculable(measure)) return [];
  return bind(lattice, statisticOf(statistic, measure), values).map(({ meaning }) => made(meaning));
}

/** "W above 5 mol%" tests the amount beside W, in whichever numbered pair has it. */
export function pairedAmounts(lattice: Lattice, what: Values, amount: Values): Built<Condition>[] {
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
