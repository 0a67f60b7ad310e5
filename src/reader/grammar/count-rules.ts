import { conversion } from "../../notation/units.ts";
import { type Lattice, wordAt } from "../lattice/lattice.ts";
import { namesOtherThings } from "../lattice/losses.ts";
import { isParticiple, isPlural, isRowNoun, type Span } from "../mentions/tokens.ts";
import { band } from "../ranker/features.ts";
import { lookUp } from "../words/dictionary.ts";
import { bind } from "./bind.ts";
import { isSingle, type Measure, measureOf, type Part, ROW_COUNT, statisticOf } from "./meanings.ts";
import { isCalculable } from "./measure-rules.ts";
import { cuePart, measurePart, part, wording } from "./parts.ts";
import { type Built, made, type Phrase, type Rule, rule } from "./rule.ts";
import { sharesBound } from "./shared-bound.ts";

function counts(lattice: Lattice, cue: Span, noun: Phrase<Measure>, isDistinct: boolean): (Built<Part[]> | false)[] {
  const { meaning } = noun;
  const { profile } = meaning.field?.column ?? {};
  const variety = band((profile?.distinct ?? 0) / Math.max(1, lattice.lexicon.table.rows), 0.3, 0.8, 1);
  const option = (name: string, one: Measure): Built<Part[]> =>
    made(
      [measurePart(one)],
      name,
      ...wording(lattice, name, noun),
      `${name} "${lattice.tokens[cue.from]?.lower}"`,
      `${name} before ${wordAt(lattice, noun.to)}`,
      `${name} variety ${variety}`,
      `${name} ${lattice.values.length === 0 ? "of all" : "of some"} ${variety > 1}`,
      isDistinct && `${name} if distinct`,
      /number|count|^n[ _]/.test(meaning.field?.foldedHeader ?? "") && `${name} of a count`,
    );
  if (meaning.isAggregate || !isSingle(meaning)) return [];
  return [
    option("count distinct", statisticOf("count_distinct", meaning)),
    !isDistinct &&
      !namesOtherThings(lattice, noun.from) &&
      option(
        `count cells${profile?.missing ? " with gaps" : ""}`,
        profile?.missing ? statisticOf("count", meaning) : ROW_COUNT,
      ),
    !isDistinct &&
      isCalculable(meaning) &&
      (profile?.isInteger || isPlural(lattice.tokens[noun.to - 1])) &&
      option("count by sum", statisticOf("sum", meaning)),
    !isDistinct && meaning.type === "number" && option("count in cell", meaning),
  ];
}

export const COUNT_RULES: Rule[] = [
  rule("frequency", "parts", ["frequency"], 0, (lattice, cue) =>
    cuePart(lattice, cue, "frequency", { role: "rank", name: cue.meaning.name }, measurePart(ROW_COUNT)),
  ),
  rule("most rows", "parts", ["frequency", "rows"], 1, (lattice, cue) =>
    cuePart(lattice, cue, "most rows", { role: "rank", name: cue.meaning.name }, measurePart(ROW_COUNT)),
  ),
  rule("most of", "parts", ["frequency", "measure"], 2, (lattice, cue, noun) =>
    counts(lattice, cue, noun, false).map(
      (built) =>
        built &&
        made(
          [{ role: "rank", name: cue.meaning.name }, ...built.meaning],
          ...built.features.slice(0, 2).map((name) => `most ${name}`),
          `most of "${cue.meaning.phrase}"`,
        ),
    ),
  ),
  rule("count", "parts", ["count"], 0, (lattice, cue) => cuePart(lattice, cue, "count", measurePart(ROW_COUNT))),
  rule(
    "rows per",
    "parts",
    ["rows"],
    0,
    (lattice, noun) =>
      lattice.cues.every(({ kind }) => !/^(count|statistic|share)$/.test(kind)) &&
      lattice.cues.some(
        ({ kind, from }) =>
          kind === "each" &&
          /^(per|by|for|in)$/.test(lattice.tokens[from]?.lower ?? "") &&
          from === noun.to + Number(isParticiple(lattice.tokens[noun.to])),
      ) &&
      part(lattice, noun, "rows per", [measurePart(ROW_COUNT)]),
  ),
  rule("different ones per", "parts", ["distinct", "measure"], 0, (lattice, cue, noun) =>
    lattice.cues.every(({ kind }) => !/^(count|statistic|share)$/.test(kind)) &&
    lattice.cues.some(({ kind, from }) => kind === "each" && from === noun.to)
      ? counts(lattice, cue, noun, true)
      : [],
  ),
  rule("count of such", "parts", ["count", "condition", "values"], 2, (lattice, _, { meaning: rows }, values) =>
    (rows.isAggregate || !/^(is|whether|statement)$/.test(lattice.opening)
      ? []
      : bind(lattice, ROW_COUNT, values.meaning)
    ).map(({ meaning, features }) =>
      made(
        [rows, meaning].map((condition): Part => ({ role: "condition", condition })),
        ...features,
      ),
    ),
  ),
  rule("count rows", "parts", ["count", "rows"], 1, (lattice, cue, noun) => {
    const { meaning, features } = cuePart(lattice, cue, "count rows", measurePart(ROW_COUNT));
    const kind = isRowNoun(lattice.tokens[noun.from]) ? "row noun" : lookUp(noun.meaning)?.kinds[0];
    return made(meaning, ...features, `count rows of ${kind}`, `count rows then ${wordAt(lattice, noun.to)}`);
  }),
  rule("how many of a unit", "parts", ["count", "unit"], 0, (lattice, _, { meaning: { unit } }) =>
    lattice.fields
      .filter(({ column }) => conversion(column.annotation.unit ?? "", unit))
      .map((field, __, all) =>
        made<Part[]>(
          [measurePart(measureOf(field, 0)), { role: "unit", name: unit }],
          `unit of one column ${all.length === 1}`,
        ),
      ),
  ),
  rule("count of", "parts", ["count", "measure"], 3, (lattice, cue, noun) =>
    noun.meaning.field && sharesBound(lattice, noun.meaning.field, noun) ? [] : counts(lattice, cue, noun, false),
  ),
  rule("count different", "parts", ["count", "distinct", "measure"], 2, (lattice, cue, _, noun) =>
    counts(lattice, cue, noun, true),
  ),
];
