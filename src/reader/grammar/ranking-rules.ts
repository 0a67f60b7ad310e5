import { conversion } from "../../notation/units.ts";
import { call, value as literal } from "../../plan/tree.ts";
import { type Lattice, wordAt } from "../lattice/lattice.ts";
import { linkFeatures } from "../lattice/link-features.ts";
import type { Cue } from "../mentions/cues.ts";
import { isPlural, type Span } from "../mentions/tokens.ts";
import { sourceOf } from "./context.ts";
import { denied, over, POSITION, where } from "./expressions.ts";
import { type Meanings, type Measure, measureOf, type Part, statisticOf, type Values } from "./meanings.ts";
import { isCalculable, plainNumber } from "./measure-rules.ts";
import { cuePart, hasCompany, measurePart, part } from "./parts.ts";
import { type Built, made, type Phrase, type Rule, rule } from "./rule.ts";
import { timesOf } from "./times.ts";

/** "Hardest" and "denser" name their own measure. */
function ownMeasures(lattice: Lattice, cue: Phrase<Cue>, role: "rank" | "comparative" | "sort"): Built<Part[]>[] {
  return lattice.links
    .filter(({ from, to, field }) => from === cue.to - 1 && to === cue.to && field.column.type !== "text")
    .map((link) => {
      const own = measureOf(link.field, link.cover);
      const { name } = cue.meaning;
      const built = cuePart(lattice, cue, `${role} with measure`, { role, name }, measurePart(own));
      const loose = [{ words: cue.meaning.phrase, column: link.field.column.name }];
      return {
        ...built,
        features: [...built.features, ...linkFeatures(link, lattice)],
        remarks: { loose },
      };
    });
}

function nearest(
  lattice: Lattice,
  span: Span,
  one: Measure,
  { members: [target, other] }: Values,
): Built<Part[]> | false {
  if (!target || other || target.kind !== "number" || target.op !== "=" || !isCalculable(one)) return false;
  const unit =
    target.unit && conversion(target.unit, one.field?.column.annotation.unit ?? "") ? target.unit : undefined;
  const by = call("abs", call("-", one.value, literal(target.number ?? 0, unit)));
  return part(
    lattice,
    span,
    "nearest",
    [{ role: "rank", name: "lowest", by, shows: one }],
    target.unit && !unit && "nearest in another unit",
  );
}

/** Nearest to another row, which is not its own neighbour, or to a statistic. */
function nearestOther(
  lattice: Lattice,
  span: Span,
  one: Measure,
  { condition, statistic }: Meanings["reference"],
): Built<Part[]> | false {
  if (!isCalculable(one) || one.isAggregate || !(condition || statistic) || condition?.measure?.field === one.field)
    return false;
  const rows = where(sourceOf(lattice), condition ? [condition.test] : []);
  const by = call("abs", call("-", one.value, over(rows, (statistic ? statisticOf(statistic, one) : one).value)));
  const others: Part[] =
    condition && !statistic
      ? [
          {
            role: "condition",
            condition: { test: condition.opposite ?? denied(condition.test), isAggregate: false, sort: "denied" },
          },
        ]
      : [];
  return part(lattice, span, "nearest", [{ role: "rank", name: "lowest", by, shows: one }, ...others]);
}

export const RANKING_RULES: Rule[] = [
  rule(
    "best first",
    "parts",
    ["superlative", "measure", "end"],
    0,
    (_, cue, one, end) =>
      end.meaning.phrase === "first" && made([{ role: "sort", name: cue.meaning.name }, measurePart(one.meaning)]),
  ),
  rule(
    "from best to worst",
    "parts",
    ["superlative", "measure", "superlative"],
    1,
    ({ tokens }, cue, one, end) =>
      tokens[end.from - 1]?.lower === "to" &&
      cue.meaning.name !== end.meaning.name &&
      made([{ role: "sort", name: cue.meaning.name }, measurePart(one.meaning)]),
  ),
  rule(
    "place",
    "parts",
    ["place"],
    0,
    (lattice, place) => place.meaning > 1 && part(lattice, place, "place", [{ role: "place", count: place.meaning }]),
  ),
  rule("runner-up", "parts", ["runnerUp"], 0, (lattice, cue) => {
    const by = /last|ultimate/.test(cue.meaning.phrase) ? POSITION : undefined;
    return cuePart(
      lattice,
      cue,
      "runner-up",
      { role: "place", count: 2 },
      { role: "rank", name: by ? "highest" : "best", by },
    );
  }),
  rule("amount", "parts", ["values"], 0, (lattice, phrase) => {
    const count = plainNumber(phrase.meaning) ?? 0;
    const feature = `amount before ${isPlural(lattice.tokens[phrase.to]) ? "plural" : "singular"} after ${wordAt(lattice, phrase.from - 1)}`;
    return (
      hasCompany(lattice, "amount") &&
      Number.isInteger(count) &&
      count > 0 &&
      count <= 1000 &&
      part(lattice, phrase, "amount", [{ role: "amount", count }], feature)
    );
  }),
  rule("superlative", "parts", ["superlative"], 0, (lattice, cue) => {
    const { name } = cue.meaning;
    // "Lowest and highest" are two statistics, and rank nothing.
    const isJoiner = (at: number): boolean => /^(and|,|\/)$/.test(lattice.tokens[at]?.lower ?? "");
    const isListed = lattice.cues.some(
      ({ from, to, kind }) =>
        /superlative|statistic/.test(kind) &&
        ((from === cue.to + 1 && isJoiner(cue.to)) || (to === cue.from - 1 && lattice.tokens[to]?.lower === "and")),
    );
    return [
      !isListed && cuePart(lattice, cue, "rank", { role: "rank", name }),
      cuePart(lattice, cue, "extreme", { role: "statistic", name }),
      ...ownMeasures(lattice, cue, "rank"),
    ];
  }),
  rule(
    "between the extremes",
    "parts",
    ["operation", "superlative", "superlative"],
    2,
    (lattice, cue, first, second) =>
      cue.meaning.name === "-" &&
      first.meaning.name !== second.meaning.name &&
      part(lattice, { from: cue.from, to: second.to }, "span", [{ role: "statistic", name: "range" }]),
  ),
  rule("comparative", "parts", ["comparative"], 0, (lattice, cue) => [
    cuePart(lattice, cue, "rank by comparative", { role: "rank", name: cue.meaning.name }),
    ...ownMeasures(lattice, cue, "rank"),
    ...ownMeasures(lattice, cue, "comparative"),
  ]),
  rule("end", "parts", ["end"], 0, (lattice, cue) => [
    cue.meaning.phrase !== "1 st" &&
      cuePart(lattice, cue, "end of file", { role: "rank", name: cue.meaning.name, by: POSITION }),
    ...timesOf(lattice).map((one) =>
      cuePart(lattice, cue, "end in time", { role: "rank", name: cue.meaning.name, by: one.value, shows: one }),
    ),
  ]),
  rule("sort", "parts", ["sort"], 0, (lattice, cue) =>
    cuePart(lattice, cue, "sort", {
      role: "sort",
      name: cue.meaning.name || (/^rank/.test(cue.meaning.phrase) ? "ranked" : ""),
    }),
  ),
  rule("sort in time", "parts", ["sort"], 0, (lattice, cue) =>
    /earliest|latest|newest|oldest|chronolog/.test(cue.meaning.phrase)
      ? timesOf(lattice).map((one) =>
          cuePart(lattice, cue, "sort", { role: "sort", name: cue.meaning.name, by: one.value, shows: one }),
        )
      : [],
  ),
  rule("measure nearest", "parts", ["measure", "nearest", "values"], 2, (lattice, one, cue, values) =>
    nearest(lattice, cue, one.meaning, values.meaning),
  ),
  rule(
    "nearest to",
    "parts",
    ["nearest", "condition"],
    2,
    (lattice, cue, { meaning: { measure: one, values } }) => one && values && nearest(lattice, cue, one, values),
  ),
  rule(
    "nearest to that of",
    "parts",
    ["measure", "nearest", "reference"],
    3,
    (lattice, one, cue, { meaning }) => !meaning.measure && nearestOther(lattice, cue, one.meaning, meaning),
  ),
  rule(
    "nearest to it in",
    "parts",
    ["nearest", "reference"],
    2,
    (lattice, cue, { meaning }) => meaning.measure && nearestOther(lattice, cue, meaning.measure, meaning),
  ),
];
