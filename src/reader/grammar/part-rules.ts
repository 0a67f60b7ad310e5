import { conversion, convert } from "../../notation/units.ts";
import { call, value as literal } from "../../plan/tree.ts";
import { linkFeatures } from "../lattice/column-links.ts";
import { governorOf, type Lattice, wordAt, wordBefore } from "../lattice/lattice.ts";
import type { Cue } from "../mentions/cues.ts";
import { isPlural, isRowNoun, type Span } from "../mentions/tokens.ts";
import { band, type Feature } from "../ranker/features.ts";
import type { CueKind } from "../vocabulary/cues.ts";
import { bind } from "./bind.ts";
import { isOlder } from "./context.ts";
import { joined, POSITION } from "./expressions.ts";
import {
  type Condition,
  isSingle,
  type Marker,
  type Measure,
  measureOf,
  type Part,
  ROW_COUNT,
  sortOf,
  statisticOf,
  type Values,
} from "./meanings.ts";
import { amountsOf, isCalculable, plainNumber } from "./measure-rules.ts";
import { type Built, made, type Phrase, type Rule, rule } from "./rule.ts";

const MARKERS: (Marker & CueKind)[] = [
  "each",
  "distinct",
  "share",
  "quantifier",
  "deny",
  "comparative",
  "likeness",
  "gap",
  "than",
  "rest",
  "pareto",
  "level",
  "any",
];

const COMPANIONS: Partial<Record<Marker | "amount", CueKind[]>> = {
  level: ["pareto"],
  rest: ["comparative", "gap", "likeness"],
  amount: ["superlative", "frequency", "end", "sort", "nearest"],
};
const MOST_NUMBERED_GROUPS = 200;

/** Some markers mean nothing without another cue, or an earlier question. */
function hasCompany({ cues, earlierColumns, opening }: Lattice, role: Marker | "amount"): boolean {
  if (role === "any") return earlierColumns.length > 0;
  if (role === "deny") return /^(is|whether|statement|none)$/.test(opening);
  const needed = COMPANIONS[role];
  return !needed || cues.some(({ kind }) => needed.includes(kind)) || (role === "amount" && earlierColumns.length > 0);
}

/** A part, with the words around it. */
function part(
  lattice: Lattice,
  { from, to }: Span,
  name: string,
  parts: Part[],
  ...features: Feature[]
): Built<Part[]> {
  const around = [
    `${name} after ${wordBefore(lattice, from)}`,
    `${name} before ${wordAt(lattice, to)}`,
    `${name} in ${lattice.opening}`,
  ];
  return made(parts, name, ...around, ...features);
}

function cuePart(lattice: Lattice, cue: Phrase<Cue>, name: string, ...parts: Part[]): Built<Part[]> {
  const isInName = lattice.links.some(
    (link) => link.words.has(cue.from) && link.words.size > cue.to - cue.from && link.gaps < 0.2,
  );
  return part(lattice, cue, name, parts, `${name} "${cue.meaning.phrase}"`, isInName && "cue inside column name");
}

/** How a measure is worded, which says what it is there for. */
function wording(lattice: Lattice, name: string, { meaning, from, to }: Phrase<Measure>): Feature[] {
  const [sort, last] = [sortOf(meaning), lattice.tokens[to - 1]];
  const governor = governorOf(lattice, from);
  return [
    `${name} ${sort}`,
    `${name} ${sort} under ${governor}`,
    `${name} ${sort} ${isPlural(last) ? "plural" : "singular"}${isRowNoun(last) ? " row noun" : ""}`,
    `${name} ${sort} cover ${band(meaning.cover, 0.45, 0.9)}`,
    governor === "which" && `${name} ${sort} cover ${band(meaning.cover, 0.45, 0.9)} under which`,
  ];
}

const measure = (one: Measure): Part => ({ role: "measure", measure: one });

/** "Hardest" and "denser" name their own measure. */
function ownMeasures(lattice: Lattice, cue: Phrase<Cue>, role: "rank" | "comparative" | "sort"): Built<Part[]>[] {
  return lattice.links
    .filter(({ from, to, field }) => from === cue.from && to === from + 1 && field.column.type !== "text")
    .map((link) => {
      const own = measureOf(link.field, link.cover);
      const name = isOlder(cue.meaning.phrase, own) ? "highest" : cue.meaning.name;
      const built = cuePart(lattice, cue, `${role} with measure`, { role, name }, measure(own));
      const loose = [{ words: cue.meaning.phrase, column: link.field.column.name }];
      return {
        ...built,
        features: [...built.features, ...linkFeatures(link, lattice)],
        remarks: { loose },
      };
    });
}

function counts(lattice: Lattice, cue: Span, noun: Phrase<Measure>, isDistinct: boolean): (Built<Part[]> | false)[] {
  const { meaning } = noun;
  const { profile } = meaning.field?.column ?? {};
  const variety = band((profile?.distinct ?? 0) / Math.max(1, lattice.lexicon.table.rows), 0.3, 0.8, 1);
  const option = (name: string, one: Measure): Built<Part[]> =>
    made(
      [measure(one)],
      name,
      ...wording(lattice, name, noun),
      `${name} "${lattice.tokens[cue.from]?.lower}"`,
      `${name} before ${wordAt(lattice, noun.to)}`,
      `${name} variety ${variety}`,
      isDistinct && `${name} if distinct`,
      /number|count|^n[ _]/.test(meaning.field?.foldedHeader ?? "") && `${name} of a count`,
    );
  if (meaning.isAggregate || !isSingle(meaning)) return [];
  return [
    option("count distinct", statisticOf("count_distinct", meaning)),
    !isDistinct &&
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

function binned(lattice: Lattice, span: Span, one: Measure, { members: [step, other] }: Values): Built<Part[]> | false {
  if (!step?.number || other || step.op !== "=" || !isCalculable(one) || one.isAggregate) return false;
  const own = one.field?.column.annotation.unit;
  const change = step.unit && own ? conversion(step.unit, own) : { factor: 1, offset: 0 };
  if (!change) return false;
  const value = call("bin", one.value, literal(convert(step.number, { ...change, offset: 0 })));
  return part(lattice, span, "bins", [{ role: "key", measure: { ...one, value } }]);
}

function conditionWording(
  lattice: Lattice,
  { meaning: { sort, isAggregate, measure: tested }, from }: Phrase<Condition>,
): Feature[] {
  const name = `${isAggregate ? "group " : ""}condition ${sort}`;
  return [
    name,
    `${name} under ${governorOf(lattice, from)}`,
    isAggregate && `group condition in ${lattice.opening}`,
    tested?.cover === 0 && `${name} unnamed`,
  ];
}

export const PART_RULES: Rule[] = [
  ...MARKERS.map((role) =>
    rule(
      role,
      "parts",
      [role],
      0,
      (lattice, cue) =>
        hasCompany(lattice, role) &&
        cuePart(lattice, cue, `${role} ${cue.meaning.name}`, { role, name: cue.meaning.name }),
    ),
  ),
  rule(
    "or",
    "parts",
    ["joiner"],
    0,
    (lattice, cue) => cue.meaning.name === "or" && cuePart(lattice, cue, "wide or", { role: "or", name: "" }),
  ),
  rule(
    "only",
    "parts",
    ["quantifier"],
    0,
    (lattice, cue) =>
      cue.meaning.name === "only" &&
      !/^(is|whether|statement)$/.test(lattice.opening) &&
      cuePart(lattice, cue, "aside"),
  ),
  rule(
    "aside",
    "parts",
    ["aside"],
    0,
    (lattice, cue) =>
      (cue.meaning.phrase !== "total" || lattice.cues.some(({ kind }) => kind === "count")) &&
      cuePart(lattice, cue, "aside"),
  ),
  rule("condition", "parts", ["condition"], 0, (lattice, phrase) =>
    made([{ role: "condition", condition: phrase.meaning }], ...conditionWording(lattice, phrase)),
  ),
  rule("shown and tested", "parts", ["condition"], 0, (lattice, phrase) => {
    const { measure: own, sort, isAggregate } = phrase.meaning;
    const isShown = own && own.cover > 0 && sort === "compares" && !isAggregate;
    return (
      isShown &&
      made(
        [measure(own), { role: "condition", condition: phrase.meaning }],
        `shown and tested under ${governorOf(lattice, phrase.from)}`,
        `shown and tested after ${wordBefore(lattice, phrase.from)}`,
        `shown and tested in ${lattice.opening}`,
      )
    );
  }),
  rule("measure", "parts", ["measure"], 0, (lattice, phrase) => {
    const { meaning } = phrase;
    // A plain statistic is two parts, so that "mean and SD of A and B" needs no lists.
    if (meaning.value.kind === "aggregate") return [];
    // A mention repeats a column that other words bring in.
    const isElsewhere = lattice.links.some(
      (link) => link.field === meaning.field && (link.to <= phrase.from || link.from >= phrase.to),
    );
    const mention = `mention ${isElsewhere ? "named twice" : "named once"}`;
    return [
      part(lattice, phrase, "measure", [measure(meaning)], ...wording(lattice, "measure", phrase)),
      meaning.value.kind === "column" &&
        part(
          lattice,
          phrase,
          "mention",
          [{ role: "mention", measure: meaning }],
          mention,
          ...wording(lattice, "mention", phrase),
        ),
    ];
  }),
  rule("key", "parts", ["each", "measure"], 2, (lattice, cue, noun) => {
    const { meaning } = noun;
    const variety = band(meaning.field?.column.profile?.distinct ?? 0, 13, 50);
    const features = [
      `key "${cue.meaning.phrase}" ${sortOf(meaning)}`,
      `key ${sortOf(meaning)} of ${variety}`,
      ...wording(lattice, "key", noun),
    ];
    const isContinuous =
      meaning.type === "number" &&
      (meaning.field?.column.profile?.distinct ?? 0) > MOST_NUMBERED_GROUPS &&
      sortOf(meaning) === "number";
    return (
      !meaning.isAggregate &&
      !isContinuous &&
      isSingle(meaning) &&
      made([{ role: "key", measure: meaning }], "key", ...features)
    );
  }),
  rule("amount beside", "parts", ["values", "measure"], 0, (lattice, values, { meaning }) =>
    amountsOf(lattice, values.meaning)
      .filter(([first]) => first?.amount.field === meaning.field)
      .map((pairs) => {
        const [last = meaning.value] = pairs.slice(-1).map(({ amount }) => amount.value);
        const value = pairs
          .slice(0, -1)
          .reduceRight((rest, { held, amount }) => call("if", held, amount.value, rest), last);
        const condition: Condition = {
          test: joined(
            "or",
            pairs.map(({ held }) => held),
          ),
          isAggregate: false,
          sort: "mixed",
        };
        return made([{ role: "condition", condition }, measure({ ...meaning, value })]);
      }),
  ),
  rule("keys", "parts", ["each", "measure", "joiner", "measure"], 2, (lattice, cue, first, joiner, second) => {
    const keys = [first, second].map(({ meaning }) => meaning);
    const features = [first, second].flatMap((noun) => [
      `key "${cue.meaning.phrase}" ${sortOf(noun.meaning)}`,
      `key ${sortOf(noun.meaning)} cover ${band(noun.meaning.cover, 0.45, 0.9)}`,
    ]);
    const isFit =
      joiner.meaning.name === "and" &&
      keys.every((key) => !key.isAggregate && isSingle(key)) &&
      keys[0]?.field !== keys[1]?.field;
    return (
      isFit &&
      made(
        keys.map((key): Part => ({ role: "key", measure: key })),
        "key",
        ...features,
        `second key before ${wordAt(lattice, second.to)}`,
      )
    );
  }),
  rule("measure of rows", "parts", ["measure", "condition", "values"], 3, (lattice, one, { meaning: rows }, values) => {
    const [first] = values.meaning.members;
    if (rows.isAggregate || rows.sort !== "is" || first?.kind === "text" || rows.measure?.field === one.meaning.field)
      return [];
    return bind(lattice, one.meaning, values.meaning).map(({ meaning, features, remarks }) => ({
      meaning: [rows, meaning].map((condition): Part => ({ role: "condition", condition })),
      features: [
        ...features,
        `measure of rows ${first?.op === "="} ${meaning.isAggregate}`,
        ["named number cover", one.meaning.cover],
      ],
      remarks,
    }));
  }),
  rule("unit", "parts", ["unit"], 0, (lattice, phrase) =>
    part(lattice, phrase, "unit", [{ role: "unit", name: phrase.meaning.unit }]),
  ),
  rule("statistic", "parts", ["statistic"], 0, (lattice, cue) =>
    cuePart(lattice, cue, "statistic", { role: "statistic", name: cue.meaning.name }),
  ),
  rule("relation", "parts", ["relation"], 0, (lattice, cue) =>
    cuePart(lattice, cue, "relation", { role: "relation", name: cue.meaning.name }),
  ),
  rule(
    "quartile",
    "parts",
    ["percentile"],
    0,
    (lattice, cue) =>
      cue.meaning.name !== "" &&
      cuePart(lattice, cue, "statistic", {
        role: "statistic",
        name: "percentile",
        parameter: Number(cue.meaning.name),
      }),
  ),
  rule("percentile", "parts", ["place", "percentile"], 0, (_, place) =>
    made([{ role: "statistic", name: "percentile", parameter: place.meaning }]),
  ),
  rule("percentiles", "parts", ["place", "joiner", "place", "percentile"], 1, (_, first, __, second) =>
    made([first, second].map(({ meaning }): Part => ({ role: "statistic", name: "percentile", parameter: meaning }))),
  ),
  rule(
    "best first",
    "parts",
    ["superlative", "measure", "end"],
    0,
    (_, cue, one, end) =>
      end.meaning.phrase === "first" && made([{ role: "sort", name: cue.meaning.name }, measure(one.meaning)]),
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
    return [
      !/^(and|,|\/)$/.test(lattice.tokens[cue.to]?.lower ?? "") ||
      lattice.cues.every(({ from, kind }) => from !== cue.to + 1 || !/superlative|statistic/.test(kind))
        ? cuePart(lattice, cue, "rank", { role: "rank", name })
        : undefined,
      cuePart(lattice, cue, "extreme", { role: "statistic", name }),
      ...ownMeasures(lattice, cue, "rank"),
    ];
  }),
  rule("comparative", "parts", ["comparative"], 0, (lattice, cue) => [
    cuePart(lattice, cue, "rank by comparative", { role: "rank", name: cue.meaning.name }),
    ...ownMeasures(lattice, cue, "rank"),
    ...ownMeasures(lattice, cue, "comparative"),
  ]),
  rule("end", "parts", ["end"], 0, (lattice, cue) => [
    cue.meaning.phrase !== "1 st" &&
      cuePart(lattice, cue, "end of file", { role: "rank", name: cue.meaning.name, by: POSITION }),
    ...lattice.fields
      .map((field) => measureOf(field, 0))
      .filter((one) => /date|year/.test(sortOf(one)))
      .slice(0, 1)
      .map((one) =>
        cuePart(lattice, cue, "end in time", { role: "rank", name: cue.meaning.name, by: one.value, shows: one }),
      ),
  ]),
  rule("frequency", "parts", ["frequency"], 0, (lattice, cue) =>
    cuePart(lattice, cue, "frequency", { role: "rank", name: cue.meaning.name }, measure(ROW_COUNT)),
  ),
  rule("most rows", "parts", ["frequency", "rows"], 1, (lattice, cue) =>
    cuePart(lattice, cue, "most rows", { role: "rank", name: cue.meaning.name }, measure(ROW_COUNT)),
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
  rule("sort", "parts", ["sort"], 0, (lattice, cue) =>
    cuePart(lattice, cue, "sort", {
      role: "sort",
      name: cue.meaning.name || (/^rank/.test(cue.meaning.phrase) ? "best" : ""),
    }),
  ),
  rule("count", "parts", ["count"], 0, (lattice, cue) => cuePart(lattice, cue, "count", measure(ROW_COUNT))),
  rule("count rows", "parts", ["count", "rows"], 1, (lattice, cue) =>
    cuePart(lattice, cue, "count rows", measure(ROW_COUNT)),
  ),
  rule("count of", "parts", ["count", "measure"], 3, (lattice, cue, noun) => counts(lattice, cue, noun, false)),
  rule("count different", "parts", ["count", "distinct", "measure"], 2, (lattice, cue, _, noun) =>
    counts(lattice, cue, noun, true),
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
  rule("in bins of", "parts", ["measure", "bins", "values"], 2, (lattice, one, cue, step) =>
    binned(lattice, cue, one.meaning, step.meaning),
  ),
  rule("in sized bins", "parts", ["measure", "values", "bins"], 2, (lattice, one, step, cue) =>
    binned(lattice, cue, one.meaning, step.meaning),
  ),
  rule("bins of", "parts", ["values", "bins", "measure"], 2, (lattice, step, cue, one) =>
    binned(lattice, cue, one.meaning, step.meaning),
  ),
  rule(
    "sized bins",
    "parts",
    ["condition", "bins"],
    1,
    (lattice, { meaning: { measure: one, values } }, cue) => one && values && binned(lattice, cue, one, values),
  ),
  rule(
    "bins sized",
    "parts",
    ["bins", "condition"],
    1,
    (lattice, cue, { meaning: { measure: one, values } }) => one && values && binned(lattice, cue, one, values),
  ),
];
