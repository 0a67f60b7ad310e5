import type { ColumnLink } from "../lattice/column-links.ts";
import { type Lattice, wordAt } from "../lattice/lattice.ts";
import { linkFeatures } from "../lattice/link-features.ts";
import { heldness, namesOtherThings, namesRows } from "../lattice/losses.ts";
import { indicesOf, isClassNoun, isPlural, isRowNoun, overlaps, type Span } from "../mentions/tokens.ts";
import { specificity, type ValueMention, valueMention } from "../mentions/value.ts";
import { band, type Feature } from "../ranker/features.ts";
import { SETTINGS } from "../vocabulary/cues.ts";
import { MEASURES_OF_SUBSTANCES, ORDINALS } from "../vocabulary/english.ts";
import { lookUp } from "../words/dictionary.ts";
import { type Category, measureOf, type Values } from "./meanings.ts";
import type { Built } from "./rule.ts";

/** A span of the lattice as the grammar takes it. */
export interface Leaf extends Span, Built<unknown> {
  category: Category;
  tokens: readonly number[];
}

export function leavesOf(lattice: Lattice): Leaf[] {
  const { tokens, cues, units, links, values } = lattice;
  const leaf = (category: Category, { from, to }: Span, meaning: unknown, features: Feature[] = []): Leaf => ({
    category,
    from,
    to,
    meaning,
    features,
    tokens: indicesOf({ from, to }),
  });
  // "Males" says more than "rows" does, and "cycles" may.
  const namesColumn = (at: number): boolean =>
    !namesRows(lattice, at) &&
    (lattice.linksAt[at] ?? []).some(({ from, to, cover }) => from === at && to === at + 1 && cover > 0.9);
  const isPareto = cues.some(({ kind }) => kind === "pareto");
  // "Hardest" may point to a column, but the ranking must not be lost in that column's name.
  const swallowsCue = ({ words }: ColumnLink): boolean =>
    cues.some(
      ({ from, kind, isDecisive }) =>
        (kind === "level" ? isPareto : isDecisive && /superlative|comparative/.test(kind)) &&
        !/same|synonym|meaning|case|symbol/.test(words.get(from)?.how ?? "same"),
    );
  // "In kilograms" asks for a unit, though it also points to a mass.
  const swallowsUnit = ({ words }: ColumnLink): boolean =>
    units.some(
      ({ from }) => tokens[from - 1]?.lower === "in" && /vector|thesaurus|guess/.test(words.get(from)?.how ?? ""),
    );
  // "Perovskite composition" tests a label, though the word may also stand for such a column.
  const swallowsLabel = ({ words }: ColumnLink): boolean =>
    [...words].some(
      ([at, { how }]) => words.size > 1 && /guess|vector|thesaurus/.test(how) && heldness(lattice, at) >= 2,
    );
  const nouns = tokens.flatMap((token, from) => {
    if (namesOtherThings(lattice, from)) return [];
    const sort = isRowNoun(token)
      ? "row noun"
      : token.lower === "times"
        ? "times"
        : isClassNoun(token) && !namesColumn(from) && heldness(lattice, from) < 2
          ? "class noun"
          : isPlural(token) &&
            token.kind !== "function" &&
            heldness(lattice, from) < 2 &&
            `plural ${namesColumn(from)}`;
    const to = from + (token.lower === "data" && /^point/.test(tokens[from + 1]?.lower ?? "") ? 2 : 1);
    return sort || to > from + 1
      ? leaf("rows", { from, to }, token.lower, [
          `rows by ${sort}`,
          units.some((unit) => unit.from === from) && "rows by a unit",
        ])
      : [];
  });
  const places = tokens.flatMap(({ lower, kind }, from) => {
    if (ORDINALS.includes(lower)) return leaf("place", { from, to: from + 1 }, ORDINALS.indexOf(lower));
    const hasEnding = kind === "number" && /^(st|nd|rd|th)$/.test(tokens[from + 1]?.lower ?? "");
    return hasEnding ? leaf("place", { from, to: from + 2 }, Number(lower)) : [];
  });
  // "Third" is also the 3 of a column such as Rank or Cycle.
  const numbered = places.map(({ from, to, meaning }) => {
    const hits = values.find(({ core }) => core.from === from)?.hits ?? [];
    const members = [{ ...valueMention("number", String(meaning), from, to), number: Number(meaning), hits }];
    return leaf("values", { from, to }, { members, joiner: "or" }, ["value ordinal"]);
  });
  return [
    ...places,
    ...numbered,
    ...cues
      .filter((cue) => !values.some(({ trailer }) => trailer && overlaps(trailer, cue)))
      .map((cue) =>
        leaf(cue.kind, cue, cue, [
          `cue ${cue.kind}`,
          `cue ${cue.kind} ${cue.name} "${cue.phrase}"`,
          cue.to > cue.from + 1 && "cue of several words",
          cues.some(({ from, to }) => from <= cue.from && cue.to <= to && to - from > cue.to - cue.from) &&
            "cue inside longer",
        ]),
      ),
    ...values
      .filter(({ op, unit, to }) => op !== "=" && !unit && /^(twice|times)$/.test(tokens[to - 1]?.lower ?? ""))
      .map((value) => leaf("factor", value, value)),
    ...units.map((unit) => leaf("unit", unit, unit)),
    ...nouns,
    ...links
      .filter((link) => !swallowsCue(link) && !swallowsUnit(link) && !swallowsLabel(link))
      .map((link) => columnLeaf(lattice, link)),
    ...values.flatMap((value, at) => valueLeaves(lattice, value, values[at + 1])),
  ];
}

function columnLeaf(lattice: Lattice, link: ColumnLink): Leaf {
  const { text, tokens } = lattice;
  const { from, to, field, words, positions } = link;
  const isLoose = [...words.values()].some(({ how }) => !/same|case|meaning/.test(how));
  const isGuess =
    words.size === 1 && words.get(from)?.how === "vector" && lookUp(tokens[from]?.lower ?? "")?.kinds[0]?.[0] === "n";
  const written = text.slice(tokens[from]?.start, tokens[to - 1]?.end);
  return {
    category: [...words.values()].some(({ how }) => how === "opposite") ? "absence" : "measure",
    from,
    to,
    tokens: positions,
    meaning: measureOf(field, link.cover),
    features: linkFeatures(link, lattice),
    remarks: isLoose ? { loose: [{ words: written, column: field.names.join(", "), isGuess }] } : undefined,
  };
}

/** A word of a label that names no one kind: every label has it, or it is the noun in "drained peat" and "bare peat". */
function isGeneral({ values, fields }: Lattice, { likeness, hits, from, text }: ValueMention): boolean {
  if (!likeness || likeness.cover === 1) return false;
  const column = hits[0]?.column;
  const distinct = fields.find(({ names }) => names[0] === column)?.column.profile?.distinct ?? 0;
  const followsLabel = values.some(
    (one) =>
      one.to === from &&
      one.kind === "text" &&
      (one.likeness?.cover ?? 1) === 1 &&
      one.hits.length > 0 &&
      one.hits.every((hit) => hit.column !== column),
  );
  return (
    (distinct > 1 && hits.length === distinct) ||
    (followsLabel && /^[a-z]+$/.test(text) && hits.every(({ value }) => String(value).endsWith(` ${text}`)))
  );
}

function valueLeaves(lattice: Lattice, value: ValueMention, next: ValueMention | undefined): Leaf[] {
  const { tokens, values, topic, links } = lattice;
  const leaf = (members: ValueMention[], joiner: Values["joiner"], features: Feature[]): Leaf => ({
    category: "values",
    from: value.from,
    to: members.at(-1)?.to ?? value.to,
    tokens: members.flatMap(indicesOf),
    meaning: { members, joiner },
    features,
  });
  if (value.isUpperEnd) return [];
  if (value.kind !== "text") {
    const upper = next?.isUpperEnd ? next : values.find(({ isUpperEnd, from }) => isUpperEnd && from === value.to);
    if (upper?.from === value.to) {
      // "From 300 to 400 K" and "between 2010 and 2015" can also name two rows to be compared.
      const ends = [value, upper].map((end): ValueMention => ({ ...end, op: "=" }));
      const isContrast = lattice.cues.some(({ kind }) => kind === "gap" || kind === "comparative");
      return [
        leaf([value, upper], "range", ["range"]),
        ...(isContrast ? [leaf(ends, "and", [`two ends after ${tokens[value.from]?.lower === "between"}`])] : []),
      ];
    }
    const first = tokens[value.from];
    const lead = value.from < value.core.from ? first?.lower : undefined;
    const isInName = links.some((link) => link.words.has(value.core.from) && link.words.size > 1 && link.gaps < 0.3);
    const plain = leaf([value], "or", [
      `value ${value.kind}`,
      isInName && `value inside column name ${value.op === "="}`,
      first?.kind !== "number" && !lead && `value spelt "${first?.lower}"`,
    ]);
    // A comparison may stand apart from its number, with the column's name between.
    if (value.trailer) plain.tokens = [...plain.tokens, ...indicesOf(value.trailer)];
    if (!lead) return [plain];
    const { from } = value.core;
    const bare = { ...leaf([{ ...value, op: "=", from }], "or", ["value without its comparison"]), from };
    // Only "the day after 3 May" is about the row beside that date's.
    if (value.kind === "date" && !/^(day|row|entry|record|one|right|just)$/.test(tokens[value.from - 1]?.lower ?? ""))
      return [plain];
    const isReached = lead.startsWith("reach");
    const isWeak =
      isReached ||
      (SETTINGS.includes(lead) && value.kind === "number" && (value.unit !== undefined || lead !== "under"));
    // A bound is a round number, and not one cell's value.
    const isCell = isReached && value.hits.length > 0 && specificity(value) > 0.7;
    return [
      ...(isCell ? [] : [plain]),
      isWeak
        ? leaf([{ ...value, op: "=" }], "or", [
            `setting "${lead}"`,
            `setting "${lead}" after ${wordAt(lattice, value.from - 1)}`,
            links.some((link) => link.to === value.from) && "setting after a column",
          ])
        : bare,
    ];
  }
  const isNamed = value.element && value.element.symbol !== value.text;
  if (
    isNamed &&
    MEASURES_OF_SUBSTANCES.includes(
      tokens[value.to + Number(tokens[value.to]?.text === "-")]?.lower.replace(/s$/, "") ?? "",
    )
  )
    return [];
  // "Per borehole" asks for groups, though a label has the word.
  if (
    value.likeness &&
    value.likeness.cover < 1 &&
    /^(per|each)$/.test(tokens[value.from - 1]?.lower ?? "") &&
    tokens[value.to]?.kind !== "content"
  )
    return [];
  // "A Tc of 3.7" is no technetium where a column is called so.
  const isHeader =
    value.element &&
    links.some(
      ({ from, to, quotes, cover, field }) =>
        from === value.from &&
        to === value.to &&
        quotes > 0 &&
        cover > 0.9 &&
        field.column.type === "number" &&
        !field.flag?.isAmount,
    );
  const following = tokens[value.to + Number(/^(of|=|is)$/.test(tokens[value.to]?.lower ?? ""))];
  if (isGeneral(lattice, value) || (isHeader && following?.kind === "number")) return [];
  const span = tokens.slice(value.from, value.to);
  if (/^(none of|(true|false) (that|or))$/.test(`${value.text.toLowerCase()} ${tokens[value.to]?.lower}`)) return [];
  const words = span.filter(({ kind }) => kind !== "mark");
  const plainest = words.some(({ kind }) => kind === "content") ? "content" : (words[0]?.kind ?? "mark");
  const isGlued = (at: number): boolean =>
    Boolean(tokens[at]?.isGlued) && !/^[,.?;:)("']$/.test(tokens[at]?.text ?? "");
  const { likeness } = value;
  const sort = likeness
    ? `${likeness.how} ${likeness.cover === 1 ? "whole" : "part"}`
    : value.hits.length > 0
      ? "exact"
      : "absent";
  const isInside = values.some(
    (other) =>
      other.hits.length > 0 &&
      !other.likeness &&
      other.from <= value.from &&
      other.to >= value.to &&
      other.to - other.from > span.length,
  );
  return [
    leaf([value], "or", [
      `label ${sort}`,
      [`label words ${sort}`, Math.min(6, words.length) - 1],
      `label ${likeness ? "loose" : sort} of ${plainest}`,
      likeness && ["label cover", likeness.cover],
      `label length ${band(value.text.length, 2, 3, 5)} ${likeness ? "loose" : sort}`,
      (isGlued(value.to) || (isGlued(value.from) && !/^[("']$/.test(tokens[value.from - 1]?.text ?? ""))) &&
        `label cuts word ${likeness ? "loose" : sort}`,
      isInside && "label inside longer",
      indicesOf(value).every((at) => (topic[at] ?? 0) > 0.6) && `label is topic ${Boolean(likeness)}`,
      links.some(
        (link) => link.from <= value.from && link.to >= value.to && link.words.size > words.length && link.gaps < 0.2,
      ) && "label inside column name",
      value.element && value.element.symbol !== value.text && `element by name before ${wordAt(lattice, value.to)}`,
      likeness && `label loose before ${wordAt(lattice, value.to)}`,
      likeness &&
        likeness.cover < 1 &&
        values.some(({ to, hits, kind }) => to === value.from && kind === "text" && hits.length > 0) &&
        "label part after a label",
      span[0]?.isInBrackets && "label in brackets",
      !value.isLiteral && value.hits.length === 0 && ["label guessed", words.length],
    ]),
  ];
}
