import { coordination } from "./coordination.ts";
import type { Values } from "./meanings.ts";
import { type Built, made, type Phrase, type Rule, rule } from "./rule.ts";

const MOST_LISTED = 12;
const joinValues = coordination("values", (joiner, left: Values, right: Values) => {
  const members = [...left.members, ...right.members];
  const isAlike = members.every(({ kind }) => (kind === "text") === (members[0]?.kind === "text"));
  if (
    !isAlike ||
    members.length > MOST_LISTED ||
    left.members.length > 1 ||
    left.joiner === "range" ||
    right.joiner === "range"
  )
    return false;
  // In "A, B or C" the last word joins them all, and in "300, 400 and 500 K" the last unit is that of all.
  const unit = members.at(-1)?.unit;
  const shared = members.map((member) => (member.unit || member.kind !== "number" ? member : { ...member, unit }));
  return made({ members: shared, joiner: right.members.length > 1 ? right.joiner : joiner });
});

const contained = ({ meaning }: Phrase<Values>): Built<Values> | false =>
  meaning.members[0]?.kind === "text" && !meaning.isContained && made({ ...meaning, isContained: true });

export const VALUE_RULES: Rule[] = [
  joinValues,
  joinValues,
  joinValues,
  joinValues,
  rule("contains", "values", ["contains", "values"], 2, (_, __, values) => contained(values)),
  rule("containing", "values", ["values", "contains"], 1, (_, values) => contained(values)),
];
