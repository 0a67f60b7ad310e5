import type { FlatPlan } from "../../../plan/plan.ts";
import { AGGREGATE_CUES } from "./cues.ts";
import { type Mentions, wordsOf } from "./mentions.ts";
import type { Slotted } from "./slots.ts";

const MOST_PLACES = 6;
const DECAY = 0.75;
/** Where the words about one thing end, and those about the next begin. */
const BOUNDARY =
  /[,;:?](?![^(]*\))(?=\s+\S|$)|\b(?:and|with|when|where|whose|while|if|for|given|having|has|have|that|which|using)\b/i;
const AFTER_BOUNDARY = /\b(?:in|at|of|on|to|by|from|is|are|as|under|an?|the)\b/;
const QUESTION_WORD = /\b(?:what|which|who|how)\b(?! (?:has|have|had)\b)/gi;

/** The words around one value, or those that say what is asked for. */
interface Place {
  column: string;
  /** Nearest first. */
  phrases: string[][];
}

export interface Swap {
  /** How much better the words fit the other arrangement. */
  margin: number;
  moves: { from: string; to: string }[];
}

/** The arrangement of the plan's columns over the question's places that the words fit best, if it is not the plan's. */
export function likeliestSwap(slotted: Slotted, plan: FlatPlan, mentions: Mentions): Swap | undefined {
  const places = placesOf({ ...slotted, texts: slotted.texts.map((text) => mentions.marked(text)) }, plan);
  if (places.length > MOST_PLACES || slotted.texts.some((text) => /respectively/i.test(text))) return undefined;
  const columns = places.map(({ column }) => column);
  const fits = places.map(({ phrases }) =>
    columns.map((column) => phrases.reduce((sum, words) => sum + mentions.strength(words, column, DECAY), 0)),
  );
  let best: Swap | undefined;
  for (const order of permutations(columns.map((_, at) => at))) {
    const gains = order.map((to, at) => (fits[at]?.[to] ?? 0) - (fits[at]?.[at] ?? 0));
    const margin = gains.reduce((sum, gain) => sum + gain, 0);
    // One strong word must not drag a value away from a column that its own words name.
    if (margin <= (best?.margin ?? 0) + 1e-9 || gains.some((gain) => gain < -0.3)) continue;
    const moves = places.map(({ column }, at) => ({
      from: column,
      to: columns[order[at] ?? at] ?? column,
    }));
    best = { margin, moves: moves.filter(({ from, to }) => from !== to) };
  }
  return best;
}

function placesOf({ texts, slots }: Slotted, plan: FlatPlan): Place[] {
  const places = slots.map(({ column }, at): Place => {
    const before = (texts[at] ?? "").split(BOUNDARY);
    const [after = "", ...later] = (texts[at + 1] ?? "").split(BOUNDARY);
    // In "Pt as the promoter", all the words after the value are about it, and none before.
    const apposition = /^["']? as (?:the|an?|its) ([^,?]*?)(?:,|\?|\band\b|\bha(?:s|ve)\b|$)/.exec(
      texts[at + 1] ?? "",
    )?.[1];
    if (apposition) return { column, phrases: [wordsOf(apposition)] };
    const unit = wordsOf(after.split(AFTER_BOUNDARY)[0] ?? "");
    // With no boundary between two values, only the first word is surely the earlier one's.
    const isShared = later.length === 0 && at + 1 < slots.length && !AFTER_BOUNDARY.test(after);
    const lead = wordsOf(before.at(-1) ?? "").slice(
      at > 0 && before.length === 1 && /^\S/.test(texts[at] ?? "") ? 1 : 0,
    );
    return { column, phrases: [lead.reverse(), isShared ? unit.slice(0, 1) : unit] };
  });
  const asked =
    "select" in plan
      ? plan.select
      : plan.tool === "calculate_data" && plan.column && !plan.aggregate.startsWith("count")
        ? [plan.column]
        : [];
  const [column] = asked;
  return column !== undefined && asked.length === 1
    ? [...places, { column, phrases: [askedWords(texts, plan)] }]
    : places;
}

/** The words after the aggregate's name, else after the question word, else after the opening verb. */
function askedWords(texts: readonly string[], plan: FlatPlan): string[] {
  const text = texts.join("{} ? ");
  const aggregates = AGGREGATE_CUES.filter(([, named]) => "aggregate" in plan && named.includes(plan.aggregate));
  const starts = [...aggregates.map(([pattern]) => pattern), QUESTION_WORD].flatMap((pattern) => [
    ...text.matchAll(pattern),
  ]);
  const opening = /^(?:for|if|given|when|at|in|with|among|using|under)\b/i.test(text) ? text.lastIndexOf(", ") + 2 : 0;
  const start = starts.find(
    (found) => found[0].toLowerCase() !== "which" || !/\b(for|in) $/.test(text.slice(0, found.index)),
  );
  const isRelative = start?.[0] === "which" && opening === 0 && !/^\w+ $|, $/.test(text.slice(0, start.index));
  const order = /(?:[,?]|, and) (?:give|report|list|show|find|state|determine|calculate|compute)\b/i.exec(text);
  const rest = order
    ? text.slice(order.index + order[0].length)
    : start && !isRelative
      ? text.slice(start.index + start[0].length)
      : text.slice(opening).replace(/^\S+/, "");
  const [phrase = ""] = rest.split(BOUNDARY);
  const head = phrase.split(/\b(?:of (?:the|an?)|to|by|at|in|is (?!the))\b/)[0] || phrase;
  const words = wordsOf(head);
  // Words that run into a value are partly about that value.
  return words.slice(0, head.includes("{}") ? Math.ceil(words.length / 2) : 6);
}

function* permutations(items: readonly number[]): Generator<number[]> {
  if (items.length === 0) yield [];
  for (const first of items)
    for (const rest of permutations(items.filter((item) => item !== first))) yield [first, ...rest];
}
