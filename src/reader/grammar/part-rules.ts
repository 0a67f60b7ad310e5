import { conversion, convert } from "../../notation/units.ts";
import { call, value as literal } from "../../plan/tree.ts";
import { governorOf, type Lattice, wordAt, wordBefore } from "../lattice/lattice.ts";
import { isParticiple, type Span } from "../mentions/tokens.ts";
import { band, type Feature } from "../ranker/features.ts";
import { bind } from "./bind.ts";
import { joined } from "./expressions.ts";
import { type Condition, isSingle, type Measure, measureOf, type Part, sortOf, type Values } from "./meanings.ts";
import { amountsOf, isCalculable } from "./measure-rules.ts";
import { cuePart, measurePart, part, wording } from "./parts.ts";
import { having } from "./presence.ts";
import { type Built, made, type Phrase, type Rule, rule } from "./rule.ts";

const MOST_NUMBERED_GROUPS = 200;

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
  rule("condition", "parts", ["condition"], 0, (lattice, phrase) =>
    made([{ role: "condition", condition: phrase.meaning }], ...conditionWording(lattice, phrase)),
  ),
  rule("shown and tested", "parts", ["condition"], 0, (lattice, phrase) => {
    const { measure: own, sort, isAggregate } = phrase.meaning;
    const isShown = own && own.cover > 0 && sort === "compares" && !isAggregate;
    return (
      isShown &&
      made(
        [measurePart(own), { role: "condition", condition: phrase.meaning }],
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
      part(lattice, phrase, "measure", [measurePart(meaning)], ...wording(lattice, "measure", phrase)),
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
    const { field } = noun.meaning;
    const isSplit = cue.meaning.phrase.endsWith("without") && field && field.flag?.isAmount !== false;
    const meaning: Measure = isSplit
      ? { ...noun.meaning, value: having(lattice, noun.meaning, field).test, type: "text", field: undefined }
      : noun.meaning;
    const variety = band(meaning.field?.column.profile?.distinct ?? 0, 13, 50);
    const features = [
      `key "${cue.meaning.phrase}" ${sortOf(meaning)}`,
      `key ${sortOf(meaning)} of ${variety}`,
      isParticiple(lattice.tokens[cue.from - 1]) && `key "${cue.meaning.phrase}" after a participle`,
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
        return made([{ role: "condition", condition }, measurePart({ ...meaning, value })]);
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
  rule("measure of rows", "parts", ["measure", "condition", "values"], 3, (lattice, one, inner, values) => {
    const rows = inner.meaning;
    const [first] = values.meaning.members;
    // In "A of 3 and B of 5" the 3 is not B's.
    const number = rows.values?.members[0];
    const isCrossed = number?.kind === "number" && number.from === inner.from && inner.to > number.to;
    if (isCrossed && (lattice.tokens[number.to]?.kind === "function" || rows.measure?.type === "number")) return [];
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
  rule("setting in a name", "parts", ["values"], 0, (lattice, phrase) => {
    const [only, other] = phrase.meaning.members;
    if (
      !only ||
      other ||
      only.kind !== "number" ||
      only.text.length < 2 ||
      (only.op !== "=" && lattice.tokens[only.from]?.lower !== "reach")
    )
      return [];
    return [...new Set(lattice.links.map(({ field }) => field))]
      .filter(({ terms }) => terms.has(only.text))
      .map((field) =>
        made([{ role: "mention", measure: measureOf(field, 0) }], `setting in a name ${Boolean(only.unit)}`),
      );
  }),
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
