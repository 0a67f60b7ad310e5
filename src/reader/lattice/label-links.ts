import { elementWithSymbol } from "../../notation/elements.ts";
import { compositionKey, parseFormula } from "../../notation/formula.ts";
import { type Label, type Labels, labelKey } from "../lexicon/labels.ts";
import type { Lexicon } from "../lexicon/lexicon.ts";
import type { Mentions } from "../mentions/mentions.ts";
import type { Token } from "../mentions/tokens.ts";
import { type ValueMention, valueMention } from "../mentions/value.ts";
import { SEXES } from "../vocabulary/english.ts";
import { lookUp, similarity } from "../words/dictionary.ts";
import { abbreviates, isSlip } from "../words/spelling.ts";
import { areDistinct, mayBeShort, phrasesFrom } from "./loose-words.ts";

/** The word of a label that a token stands for, and how. */
type Matches = Map<Label, { key: string; how: string }>;

const LONGEST_SPAN = 10;
/** Words that many labels share pick out no value. */
const MOST_LABELS = 30;
/** One letter stands for a word only among this few, as F and M do. */
const MOST_LETTERS = 5;
const LEAST_SIMILARITY = 0.6;

/** Labels that the question names without spelling them: by one of their words, another form, a slip or initials. */
export function findLabelLinks(mentions: Mentions, lexicon: Lexicon, labels: Labels): ValueMention[] {
  const { text, values, senses } = mentions;
  const tokens = mentions.tokens.map((token) => {
    const sex = labels.byKey.has(labelKey(token.text)) ? undefined : SEXES.get(token.lower);
    return sex ? { ...token, text: sex, lower: sex } : token;
  });
  const found: ValueMention[] = [];
  const add = (from: number, to: number, some: Label[], how: string, cover: number): void => {
    if (
      values.some(
        ({ kind, core }) =>
          kind === "date" &&
          core.to > core.from + 1 &&
          core.from <= from &&
          to <= core.to &&
          core.to - core.from > to - from,
      )
    )
      return;
    const exact = values.find((value) => value.core.from === from && value.core.to === to)?.hits ?? [];
    const table = lexicon.table.name;
    const hits = some
      .map(({ column, value, rows }) => ({ table, column: column.name, value, rows }))
      .filter((hit) => !exact.some((other) => other.table === table && other.column === hit.column));
    const written = text.slice(tokens[from]?.start, tokens[to - 1]?.end);
    if (hits.length > 0) found.push({ ...valueMention("text", written, from, to), hits, likeness: { how, cover } });
  };
  const isHeldNumber = (at: number): boolean =>
    values.some(
      ({ core, hits }) =>
        core.from === at && hits.some(({ table, value }) => table === lexicon.table.name && typeof value === "number"),
    );
  const matches = tokens.map((token) => matchesOf(token, labels));

  tokens.forEach((first, from) => {
    let alive = [...(matches[from]?.keys() ?? [])];
    for (let to = from + 1; alive.length > 0 && to <= Math.min(tokens.length, from + LONGEST_SPAN); to++) {
      const last = tokens[to - 1] as Token;
      if (last.kind === "mark") continue;
      alive = alive.filter((label) => matches[to - 1]?.has(label));
      const span = tokens.slice(from, to);
      const cutsWord = [from, to].some(
        (at) => tokens[at]?.isGlued && tokens[at]?.kind !== "mark" && tokens[at - 1]?.kind !== "mark",
      );
      if (cutsWord || span.every(({ kind }) => kind === "function" || kind === "mark")) continue;
      for (const column of new Set(alive.map((label) => label.column))) {
        const scored = alive
          .filter((label) => label.column === column)
          .map((label) => scoredLabel(label, matches.slice(from, to)));
        const whole = scored.filter(({ cover }) => cover === 1);
        const exact = scored.filter(({ how }) => how === "same");
        const kept = whole.length > 0 ? whole : exact.length > 0 ? exact : scored;
        const isTrimmed = whole.length > 0 || (first.kind !== "function" && last.kind !== "function");
        // One plain word of a sentence, or a digit or two of a code, name no label.
        const isStray =
          whole.length === 0 &&
          to === from + 1 &&
          ((first.kind !== "content" && (!/^\d{3,}$/.test(first.text) || isHeldNumber(from))) ||
            (exact.length === 0 && kept.some(({ cover }) => cover < 0.3)));
        // Too many labels to list are found by their word.
        if (
          kept.length > MOST_LABELS &&
          exact.length > 0 &&
          to === from + 1 &&
          first.kind === "content" &&
          first.text.length > 2 &&
          !isInsideWords(first, labels)
        )
          add(
            from,
            to,
            kept.map(({ label }) => label),
            "many",
            0.5,
          );
        if (kept.length <= MOST_LABELS && isTrimmed && !isStray)
          add(
            from,
            to,
            kept.map(({ label }) => label),
            kept[0]?.how ?? "same",
            Math.max(...kept.map(({ cover }) => cover)),
          );
      }
    }
    const [dash, second] = [tokens[from + 1], tokens[from + 2]];
    if (dash?.text === "-" && dash.isGlued && second?.isGlued && /^[a-z]{6,}$/.test(first.lower + second.lower))
      for (const label of labels.byKey.get(labelKey(first.lower + second.lower))?.slice(0, 3) ?? [])
        add(from, from + 3, [label], "same", 1 / label.words.length);
    for (const words of phrasesFrom(tokens, from)) {
      const joined = words.length > 1 ? labels.byKey.get(labelKey(words.join(""))) : undefined;
      const some = joined ?? labels.kinds.filter((label) => standsFor(label, words));
      for (const column of new Set(some.map((label) => label.column))) {
        const own = some.filter((label) => label.column === column);
        const how = joined ? "same" : words.length > 1 ? "initials" : "short";
        for (const label of own.slice(0, 3))
          add(from, from + words.length, [label], how, joined ? 1 / label.words.length : 1);
      }
    }
  });
  for (const { how, terms, tokens: positions } of senses) {
    const [from = 0, to = 0] = [positions[0], (positions.at(-1) ?? 0) + 1];
    const isCode =
      how === "synonym" && terms.length === 1 && /^[A-Z]./.test(terms[0] ?? "") && !elementWithSymbol(terms[0] ?? "");
    const same = isCode
      ? (labels.byKey.get(labelKey(terms[0] ?? "")) ?? []).filter(({ value }) => value === terms[0])
      : [];
    if (same.length > 0 && !found.some((one) => one.from === from && one.to === to)) add(from, to, same, "synonym", 1);
  }
  for (const { formula, element, from, to } of values) {
    const same = formula && !element ? labels.byComposition.get(compositionKey(formula) ?? "") : undefined;
    if (same) add(from, to, same, "composition", 1);
  }
  return [...found, ...explainedCodes(tokens, text, lexicon)];
}

/** A search for "ethyl" would also find "methyl". */
function isInsideWords({ text }: Token, { byKey }: Labels): boolean {
  const key = labelKey(text);
  return [...byKey.keys()].some((other) => other !== key && other.includes(key));
}

function scoredLabel(label: Label, matches: readonly Matches[]): { label: Label; cover: number; how: string } {
  const own = matches.flatMap((some) => some.get(label) ?? []);
  const telling = label.words.filter(({ isFunction }) => !isFunction);
  const words = telling.length > 0 ? telling : label.words;
  const cover = words.filter((word) => own.some(({ key }) => key === word.key)).length / words.length;
  return { label, cover, how: own.find(({ how }) => how !== "same")?.how ?? "same" };
}

function matchesOf(token: Token, labels: Labels): Matches {
  const matches: Matches = new Map();
  if (token.kind === "mark") return matches;
  const add = (key: string, how: string, among?: Label[]): void => {
    for (const label of among ?? labels.byKey.get(key) ?? []) if (!matches.has(label)) matches.set(label, { key, how });
  };
  const key = labelKey(token.text);
  // Co is not CO, though "co" may be either.
  const isOtherFormula = (text: string): boolean => text !== token.text && parseFormula(text) !== undefined;
  const same = labels.byKey.get(key) ?? [];
  add(
    key,
    "same",
    parseFormula(token.text)
      ? same.filter(({ words }) => words.some((word) => word.key === key && !isOtherFormula(word.text)))
      : same,
  );
  // "Formation" and "formate" share a stem, and are not one word.
  const bare = (word: string): string => word.toLowerCase().replace(/(ies|es|s|e|y)$/, "");
  for (const [label, match] of /^[a-z]{5,}$/.test(token.lower) ? matches : [])
    if (!label.words.some(({ text }) => bare(text.normalize("NFKD").replace(/\p{M}/gu, "")) === bare(token.lower)))
      match.how = "derived";
  if (token.kind !== "content" || matches.size > 0 || token.text.length < 3) return matches;

  const entry = lookUp(token.lower);
  if (/s$/.test(token.text)) add(labelKey(token.text.slice(0, -1)), "same");
  for (const word of entry?.derived ?? []) add(labelKey(word), "derived");
  for (const word of entry?.synonyms ?? []) add(labelKey(word), entry?.kinds[0] === "n27" ? "substance" : "thesaurus");
  if (matches.size > 0 || parseFormula(token.text)) return matches;
  for (const [other, [label]] of entry ? [] : labels.byKey) {
    const word = other[0] === key[0] ? label?.words.find((one) => one.key === other)?.text.toLowerCase() : undefined;
    if (word && isSlip(token.lower, word)) add(other, "slip");
  }
  // Opposites lie close together too, so only the nearest word counts.
  let nearest = { key: "", closeness: LEAST_SIMILARITY };
  for (const label of labels.kinds) {
    for (const word of label.words) {
      const lower = word.text.toLowerCase();
      const other = lookUp(lower);
      // Rodents are Rodentia.
      if (key.length > 5 && lower.startsWith(key) && !other && label.words.length === 1)
        add(word.key, "derived", [label]);
      if (other?.synonyms.includes(token.lower) && other.kinds[0] === "n27") add(word.key, "substance", [label]);
      const closeness =
        other?.kinds[0] === "n27" || label.words.length > 3 || areDistinct(token.lower, lower)
          ? 0
          : similarity(entry?.vector, other?.vector);
      if (closeness > nearest.closeness) nearest = { key: word.key, closeness };
    }
  }
  if (matches.size === 0)
    add(
      nearest.key,
      "vector",
      labels.kinds.filter(({ words }) => words.length <= 3 && words.some((word) => word.key === nearest.key)),
    );
  return matches;
}

/** A code stands for words, as IWI does for "incipient wetness impregnation", or a short word for a label's words. */
function standsFor({ words: own, column }: Label, words: readonly string[]): boolean {
  const [first = "", code = ""] = [words[0], own[0]?.text.toLowerCase()];
  const isLetter = code.length === 1 && (column.profile?.distinct ?? 0) > MOST_LETTERS;
  if (first[0] !== code[0] || first === code || isLetter || /formula|symbol/.test(column.annotation.holds ?? ""))
    return false;
  const isCutShort =
    first.startsWith(code) &&
    (code.length > 1 ||
      /^(female|male|left|right|small|medium|large|high|low|north|south|east|west|control)s?$/.test(first));
  // Only a chemical's name is cut to letters from its middle, as THF is.
  if (
    own.length === 1 &&
    words.length === 1 &&
    !isCutShort &&
    (code.length < 3 || (lookUp(first)?.kinds[0] ?? "n27") !== "n27" || first.length < 9)
  )
    return false;
  if (own.length === 1 && mayBeShort(code, lookUp(code)) && words.join("").length > code.length + 1)
    return !parseFormula(own[0]?.text ?? "") || own[0]?.text === own[0]?.text.toUpperCase()
      ? abbreviates(code, words)
      : false;
  const spelt = own.filter(({ isFunction }) => !isFunction).map(({ text }) => text.toLowerCase());
  return words.length === 1 && first.length > 1 && mayBeShort(first, lookUp(first)) && abbreviates(first, spelt);
}

/** Codes that a column's meaning or header spells out: "(HT hydrothermal, SG sol-gel)". */
function explainedCodes(tokens: readonly Token[], text: string, { fields }: Lexicon): ValueMention[] {
  const words = tokens
    .map(({ text }, at) => ({ at, key: labelKey(text) }))
    .filter(({ at }) => tokens[at]?.text !== "-");
  return fields.flatMap(({ column, table, names, codes }) =>
    (names.length > 1 ? [] : codes).flatMap(({ keys, value }) =>
      words.flatMap(({ at: from }, index) => {
        if (!keys.every((key, offset) => words[index + offset]?.key === key)) return [];
        const to = (words[index + keys.length - 1]?.at ?? from) + 1;
        const mention = valueMention("text", text.slice(tokens[from]?.start, tokens[to - 1]?.end), from, to);
        return {
          ...mention,
          hits: [{ table, column: column.name, value, rows: 1 }],
          likeness: { how: "explained", cover: 1 },
        };
      }),
    ),
  );
}
