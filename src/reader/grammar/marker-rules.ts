import type { CueKind } from "../vocabulary/cues.ts";
import type { Marker, Part } from "./meanings.ts";
import { cuePart, hasCompany } from "./parts.ts";
import { made, type Rule, rule } from "./rule.ts";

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

export const MARKER_RULES: Rule[] = [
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
