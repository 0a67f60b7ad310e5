import type { Cue } from "../mentions/cues.ts";
import type { CueKind } from "../vocabulary/cues.ts";
import { compared } from "./comparisons.ts";
import type { Condition, Marker, Part } from "./meanings.ts";
import { cuePart, hasCompany } from "./parts.ts";
import { type Built, made, type Phrase, type Rule, rule } from "./rule.ts";
import { bound } from "./value-tests.ts";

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
  "those",
  "reverse",
  "also",
];

const isAdverb = ({ meaning }: Phrase<Cue>): boolean => /^(always|never|consistently|stay|remain)/.test(meaning.phrase);

const quantified = ({ meaning: { name } }: Phrase<Cue>, tests: Built<Condition>[]): Built<Part[]>[] =>
  tests.map((test) => ({
    ...test,
    meaning: [
      { role: "quantifier", name },
      { role: "condition", condition: test.meaning },
    ],
  }));

export const MARKER_RULES: Rule[] = [
  // "Always" and "never" stand inside the condition that they are about.
  rule("always so", "parts", ["measure", "quantifier", "values"], 1, (lattice, measure, cue, values) =>
    isAdverb(cue) ? quantified(cue, bound(lattice, measure, values.meaning, "column first")) : [],
  ),
  rule(
    "always above",
    "parts",
    ["measure", "quantifier", "comparative", "reference"],
    1,
    (lattice, measure, cue, way, reference) =>
      isAdverb(cue) ? quantified(cue, compared(lattice, way.meaning, measure.meaning, reference.meaning)) : [],
  ),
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
      (!/^(total|combined|(al)?together)$| minus /.test(cue.meaning.phrase) ||
        lattice.cues.some(({ kind, from }) => /count|statistic/.test(kind) && from !== cue.from)) &&
      (cue.meaning.phrase !== "against" || lattice.cues.some(({ kind }) => kind === "relation")) &&
      !(lattice.isFollowing && cue.meaning.phrase === "or not") &&
      cuePart(lattice, cue, "aside"),
  ),
  // "Bin it in steps of 5" and "the next run after R3" say one thing twice.
  ...(["bins", "neighbour"] as const).map((kind) =>
    rule(
      "said twice",
      "parts",
      [kind],
      0,
      (lattice, cue) =>
        lattice.cues.some((other) => other.kind === kind && other.name === cue.meaning.name && other.from >= cue.to) &&
        made<Part[]>([], `${kind} said twice`),
    ),
  ),
  ...(["measure", "values", "statistic", "superlative"] as const).map((category) =>
    rule("instead of", "parts", ["instead", category], 1, () => made<Part[]>([])),
  ),
];
