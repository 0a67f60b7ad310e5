import { CUES, type CueKind, DECISIVE_CUES, PLAIN_CUES } from "../vocabulary/cues.ts";
import { ASKING_WORDS, AUXILIARIES, FINITE_VERBS, VERIFYING } from "../vocabulary/english.ts";
import { lookUp } from "../words/dictionary.ts";
import { PhraseFinder, type Span, type Token } from "./tokens.ts";

export interface Cue extends Span {
  kind: CueKind;
  /** Which of its kind it is, such as `avg`. */
  name: string;
  /** As the vocabulary has it. */
  phrase: string;
  /** Passing over it loses a part of the question. */
  isDecisive: boolean;
}

const entries = Object.entries(CUES).flatMap(([kind, names]) =>
  Object.entries(names).flatMap(([name, list]) =>
    list.map((phrase) => {
      const isDecisive =
        DECISIVE_CUES.includes(kind as CueKind) && !phrase.includes(" ") && !PLAIN_CUES.includes(phrase);
      return [phrase, { kind: kind as CueKind, name, phrase, isDecisive }] as const;
    }),
  ),
);
const finder = new PhraseFinder(entries);
const verifying = PhraseFinder.of(VERIFYING);

/** Every cue, rivals included. */
export function findCues(tokens: readonly Token[]): Cue[] {
  return tokens.flatMap((token, at) => {
    if (token.text === "(") return examplesAt(tokens, at);
    // Capitals and underscores mark a name: NO is nitric oxide, and max_uptake a column.
    const isName = /^(N[Oo]|Na|Se|N|X)$/.test(token.text) && token.kind === "content";
    if (isName || (tokens[at + 1]?.text === "_" && tokens[at + 1]?.isGlued) || tokens[at - 1]?.text === "_") return [];
    if (
      token.lower === "without" &&
      tokens[at - 2]?.lower === "with" &&
      /^(and|vs|versus)$/.test(tokens[at - 1]?.lower ?? "")
    )
      return [];
    const found = finder.allAt(tokens, at).map(({ from, to, value }): Cue => ({ from, to, ...value }));
    // The most acidic has the lowest pH, so "most" may not stand alone.
    if (found.some(({ phrase }) => phrase === "most acidic")) return found.filter(({ to }) => to > at + 1);
    return found.length > 0 ? found : superlativeAt(token, at);
  });
}

/** Brackets that go "and so on" only give examples. */
function examplesAt(tokens: readonly Token[], from: number): Cue[] {
  const inside = tokens.slice(from, from + 40).map(({ lower }) => lower);
  const end = inside.indexOf(")");
  const isOpen = /(so on|etc|\. \. \.)( \.)?$|^\( e \. g/.test(inside.slice(0, Math.max(0, end)).join(" "));
  return isOpen ? [{ from, to: from + end + 1, kind: "aside", name: "", phrase: "and so on", isDecisive: false }] : [];
}

/** Any adjective has a superlative and a comparative, as in "sunniest" and "windier than". */
function superlativeAt({ lower, kind }: Token, at: number): Cue[] {
  const entry = kind === "content" && /(est|er)$/.test(lower) ? lookUp(lower) : undefined;
  const [base = lower] = entry?.derived ?? [];
  if (!entry?.kinds[0]?.startsWith("a") || base.length >= lower.length || !lower.startsWith(base.slice(0, -1)))
    return [];
  const isTop = lower.endsWith("est");
  return [
    {
      from: at,
      to: at + 1,
      kind: isTop ? "superlative" : "comparative",
      name: "highest",
      phrase: isTop ? "-est" : "-er",
      isDecisive: true,
    },
  ];
}

export function opensClause(tokens: readonly Token[], at: number): boolean {
  const before = tokens[at - 1];
  return !before || /^([,:;?.!]|please|you|then|and|just|only|also|so)$/.test(before.lower);
}

/** The words that say what kind of answer is wanted: "which", "how many", "is", or a statement to be checked. */
export function openingOf(tokens: readonly Token[], isValue: (at: number) => boolean): string {
  const verify = verifying.first(tokens);
  if (
    verify &&
    !isValue(verify.from) &&
    tokens[verify.to]?.lower !== "you" &&
    !/^(and|by)$/.test(tokens[verify.from - 1]?.lower ?? "") &&
    !/^(what|which|how)$/.test(tokens[0]?.lower ?? "")
  )
    return "whether";
  const opens = ({ lower }: Token, at: number): boolean => {
    if (isValue(at)) return false;
    const before = tokens[at - 1]?.lower ?? "";
    if (AUXILIARIES.includes(lower))
      return opensClause(tokens, at) && !/^(and|you)$/.test(before) && !/^(you|i)$/.test(tokens[at + 1]?.lower ?? "");
    if (before === "and" && /^(whose|where|when)$/.test(lower)) return false;
    return ASKING_WORDS.includes(lower) && (/^(what|how|which|who)$/.test(lower) || opensClause(tokens, at));
  };
  const openers = tokens.flatMap((token, at) => (opens(token, at) ? [at] : []));
  // "When pH is 3, what is..." and "Tell me how many" open with the later word.
  const isWeak = (one: number): boolean =>
    /^(when|where|tell|show|find)$/.test(tokens[one]?.lower ?? "") ||
    (AUXILIARIES.includes(tokens[one]?.lower ?? "") && tokens[one - 1]?.text === ",");
  // "Is A related to B? Give the correlation." asks for what its second sentence says.
  const firstEnd = tokens.findIndex(({ text }) => text === "?");
  const request = AUXILIARIES.includes(tokens[openers[0] ?? -1]?.lower ?? "")
    ? openers.find((one) => firstEnd >= 0 && one > firstEnd && !AUXILIARIES.includes(tokens[one]?.lower ?? ""))
    : undefined;
  const at = request ?? openers.find((one) => !isWeak(one)) ?? openers.at(-1);
  const [word, next] = at === undefined ? [] : [tokens[at]?.lower, tokens[at + 1]?.lower];
  if (word === "how") return /^(many|much)$/.test(next ?? "") ? `how ${next}` : word;
  if (word && AUXILIARIES.includes(word)) return "is";
  if (word) return /^(what|which|who|when|where|why|count|rank)$/.test(word) ? word : "list";
  if (/^any/.test(tokens[0]?.lower ?? "")) return "any";
  const verb = tokens.findIndex(({ lower }) => FINITE_VERBS.includes(lower));
  const isSubordinate = tokens.slice(0, verb).some(({ lower }) => /^(that|which|whose|where|when|if|i)$/.test(lower));
  const hasFullStop =
    tokens.at(-1)?.text === "." &&
    tokens.some(({ lower }) => /ed$/.test(lower)) &&
    /^\p{Lu}/u.test(tokens[0]?.text ?? "") &&
    tokens.length < 6;
  return (verb > 0 && !isSubordinate) || hasFullStop ? "statement" : "none";
}
