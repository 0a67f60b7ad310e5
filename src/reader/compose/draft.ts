import type { Binding } from "../candidates/bindings.ts";
import type { Context } from "../candidates/context.ts";
import { type Phrase, wholeness } from "../candidates/phrases.ts";
import type { Assignment } from "../candidates/search.ts";
import type { Field } from "../lexicon/fields.ts";
import { CUE_TERMS, type Cue } from "../mentions/cues.ts";
import { indicesOf, overlaps, type Span, type Token } from "../mentions/tokens.ts";
import { type Features, scoreOf } from "../rank.ts";
import type { CueKind } from "../vocabulary/cues.ts";
import { BREAKS } from "../vocabulary/english.ts";
import { countOrCell } from "./count-columns.ts";
import { gapsOf } from "./free-phrases.ts";

const CLAUSE_VERB = /^(has|have|had|does|do|did|gave|gives?|shows?|reach(es|ed)?|uses?|than)$/;
const COUNT_COLUMN = /\b(num(ber)?[ _]of|count|n_)|^n(at|sites|elem)/i;

/** A plan in the making: which words have been given a part, and which are still free. */
export class Draft {
  readonly bindings: Binding[];
  readonly credit: number[];
  /** Its features in parts, and what they are worth. */
  readonly features: Features[];
  score: number;
  readonly doubts: string[] = [];
  /** What the question asks that no plan can say. These cost nothing, or a misreading would take the lead. */
  readonly refusals: string[] = [];
  readonly assumptions: string[] = [];
  /** Tokens that have a part in the plan. */
  readonly explained = new Set<number>();
  /** Phrases that name what is returned, calculated, ranked or grouped. */
  readonly answers: Phrase[] = [];
  /** The phrases that have no part yet. */
  freePhrases: readonly Phrase[];
  readonly #boundPhrases: Phrase[] = [];
  readonly #used: Phrase[] = [];
  readonly #freeCues: Cue[];

  constructor(
    readonly context: Context,
    assignment: Assignment,
    /** Phrases that name fields and go with no value, in the question's order. */
    readonly phrases: readonly Phrase[],
  ) {
    this.bindings = assignment.bindings;
    this.credit = assignment.credit.slice();
    this.features = assignment.features.slice();
    this.score = assignment.featureScore;
    this.freePhrases = phrases;
    for (const { value, phrase, fit, field } of this.bindings) {
      for (let at = value.from; at < value.to; at++) this.explained.add(at);
      for (const at of phrase?.positions ?? []) this.explained.add(at);
      if (phrase) this.#boundPhrases.push(phrase);
      if (value.trailer) this.take(value.trailer);
      if (value.hedge && !field.column.annotation.holds) {
        this.take(value.hedge);
        this.refuse(`"${this.textOf(value.hedge)}" sets no exact bounds for ${value.text}. Give a range.`);
      }
      if (fit.doubt) this.doubts.push(fit.doubt);
      if (fit.assumption) this.assumptions.push(fit.assumption);
    }
    this.#freeCues = context.cues
      .filter((cue) => !this.#isValue(cue.from) && !this.phraseNaming(cue))
      .map((cue) => (cue.kind === "count" ? countOrCell(context, cue, phrases, this.#boundPhrases) : cue));
  }

  /** The phrases of its answer and of its conditions. */
  get usedPhrases(): Phrase[] {
    return this.answers.concat(this.#boundPhrases);
  }

  get usedFields(): Field[] {
    return [...this.answers, ...this.bindings].map(({ field }) => field);
  }

  textOf({ from, to }: Span): string {
    const { text, tokens } = this.context;
    return text.slice(tokens[from]?.start, tokens[to - 1]?.end);
  }

  add(features: Features): void {
    this.features.push(features);
    this.score += scoreOf(features);
  }

  refuse(reason: string): void {
    this.refusals.push(reason);
  }

  /** Gives some words a part. */
  take(span: Span): void {
    for (const at of indicesOf(span)) {
      this.explained.add(at);
      this.credit[at] = Math.max(this.credit[at] ?? 0, 0.8);
    }
  }

  /** Gives a phrase a part. `distance` is how far it stands from the words that ask for it. */
  use(phrase: Phrase, part: "answer" | "condition", distance = 0): void {
    if (this.#used.includes(phrase)) return;
    this.#used.push(phrase);
    this.freePhrases = this.freePhrases.filter((other) => other !== phrase);
    const isApart = (other: Phrase): boolean =>
      this.context.tokens
        .slice(Math.min(other.to, phrase.to), Math.max(other.from, phrase.from))
        .some(({ text }) => /^[;.?]$/.test(text));
    this.add({
      sharesHead: phrase.conjunction === undefined ? 0 : 1,
      namedAgain: this.answers.some((other) => other.field === phrase.field && isApart(other)) ? 1 : 0,
    });
    if (part === "answer") this.answers.push(phrase);
    for (const [at, { quality }] of phrase.words) {
      this.explained.add(at);
      this.credit[at] = Math.max(this.credit[at] ?? 0, quality);
    }
    const share = part === "answer" && this.answers.length > 1 ? 0.5 : 1;
    this.add(
      part === "answer"
        ? { askedCover: share * phrase.cover, quotedHeader: share * phrase.quotes, wholeName: wholeness(phrase) }
        : { impliedCondition: phrase.cover },
    );
    this.add({ phraseGaps: share * gapsOf(phrase), askedDistance: distance });
  }

  /** Cues of these kinds that are neither a value nor part of a column's name. */
  cues(...kinds: CueKind[]): Cue[] {
    return this.#freeCues.filter(({ kind }) => kinds.includes(kind));
  }

  /** The phrase, if any, in which a cue is part of the column's name. */
  phraseNaming(cue: Cue): Phrase | undefined {
    if (cue.kind === "ask") return undefined;
    const holdsCue = (phrase: Phrase): boolean =>
      overlaps(phrase, cue) &&
      indicesOf(cue).some((at) =>
        phrase.words.get(at)?.terms.some((term) => CUE_TERMS.has(term) && phrase.field.terms.get(term) === 1),
      ) &&
      (cue.kind !== "count" || this.#namesCount(phrase, cue));
    return this.phrases.find(holdsCue) ?? this.#boundPhrases.find(holdsCue);
  }

  /** What it costs to read on from one token to another as if they were in one noun phrase. */
  distance(from: number, to: number): number {
    const { tokens, topic, cues } = this.context;
    let cost = 0;
    for (let at = from; at < to; at++) {
      const { kind, lower, isInBrackets } = tokens[at] as Token;
      if (
        isInBrackets ||
        cues.some((cue) => cue.from <= at && at < cue.to && !/^(ask|or|not|group|present|contains)$/.test(cue.kind))
      )
        cost += 0.02;
      else if (this.#isValue(at)) cost += 0.15;
      else if (CLAUSE_VERB.test(lower)) cost += 1.2;
      else if (kind === "function" || kind === "mark")
        cost += 0.02 + 2 * (BREAKS[lower] ?? 0) + (lower === "of" ? 0.15 : 0);
      else if (this.explained.has(at)) cost += 0.6;
      else cost += kind === "filler" ? 0.1 : topic[at] ? 0.2 : 0.35;
    }
    return cost;
  }

  /** The free phrase that best follows a token. */
  phraseAfter(
    at: number,
    reach = 1.1,
    accepts: (phrase: Phrase) => boolean = () => true,
  ): { phrase: Phrase; distance: number } | undefined {
    const options = this.freePhrases
      .filter((phrase) => phrase.to > at && accepts(phrase))
      .map((phrase) => ({ phrase, distance: this.distance(at, phrase.from) }))
      .filter(({ distance }) => distance <= reach);
    const worth = ({ phrase, distance }: (typeof options)[number]): number => {
      const isWeak = phrase.positions.every((one) => this.context.tokens[one]?.kind === "filler");
      const isPossessor = options.some(
        (other) =>
          other.phrase.to < phrase.from &&
          other.phrase.cover > 0.3 &&
          this.#hasPreposition(other.phrase.to, phrase.from),
      );
      return phrase.cover + phrase.quotes + (isWeak ? 0 : 0.5) - 1.2 * distance - (isPossessor ? 0.9 : 0);
    };
    return options.sort((a, b) => worth(b) - worth(a))[0];
  }

  /** Whether "number of" and the like name a column of counts, and do not ask to count rows. */
  #namesCount(named: Phrase, cue: Cue): boolean {
    const { tokens } = this.context;
    const { words, field, cover } = named;
    const { holds, meaning } = field.column.annotation;
    if (!holds && words.size > 1 && COUNT_COLUMN.test(`${field.header} ${meaning}`)) return true;
    return (
      cover > 0.85 &&
      tokens[cue.from]?.lower === "number" &&
      tokens[cue.to]?.lower === "the" &&
      this.bindings.some(({ phrase, closeness }) => phrase === named && closeness > 0.7)
    );
  }

  #hasPreposition(from: number, to: number): boolean {
    return this.context.tokens.slice(from, to).some(({ kind }) => kind === "function");
  }

  #isValue(at: number): boolean {
    return this.bindings.some(({ value }) => value.from <= at && at < value.to);
  }
}
