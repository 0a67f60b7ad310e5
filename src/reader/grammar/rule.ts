import type { Lattice } from "../lattice/lattice.ts";
import type { Span } from "../mentions/tokens.ts";
import type { Feature } from "../ranker/features.ts";
import type { Category, Meanings } from "./meanings.ts";

/** What a reply should say about a reading. */
export interface Remarks {
  /** What was taken for granted. */
  assumptions?: string[];
  /** Why it may not be answered. */
  doubts?: string[];
  /** Values that their columns do not hold. */
  absent?: { columns: string[]; value: string | number }[];
  /** Words that were linked to a column or a label that they do not spell. */
  loose?: Loose[];
}

export interface Loose {
  words: string;
  column: string;
  value?: string;
  /** A noun that is only close in meaning, as humidity is to temperature. Such nouns often name different things. */
  isGuess?: boolean;
}

export interface Built<M> {
  meaning: M;
  features: Feature[];
  remarks?: Remarks;
}

export interface Phrase<M = unknown> extends Span, Built<M> {
  category: Category;
  /** What it gains over skipping all of its words. */
  score: number;
  children: Phrase[];
  /** The tokens that it takes itself. Those of its span that no part of it takes are skipped. */
  tokens: readonly number[];
}

export function descendantsOf(phrase: Phrase, found: Phrase[] = []): Phrase[] {
  found.push(phrase);
  for (const child of phrase.children) descendantsOf(child, found);
  return found;
}

export interface Rule {
  name: string;
  makes: Category;
  of: readonly Category[];
  /** The most tokens that it may skip between two of its parts. */
  gap: number;
  build(lattice: Lattice, ...parts: Phrase[]): Built<unknown>[];
}

type Phrases<Of extends readonly Category[]> = { [At in keyof Of]: Phrase<Meanings[Of[At]]> };
type Results<M> = Built<M> | false | undefined | (Built<M> | false | undefined)[];

/** A rule that makes one category of phrase from others, which stand in this order. */
export function rule<Makes extends Category, const Of extends readonly Category[]>(
  name: string,
  makes: Makes,
  of: Of,
  gap: number,
  build: (lattice: Lattice, ...parts: Phrases<Of>) => Results<Meanings[Makes]>,
): Rule {
  const all = (lattice: Lattice, ...parts: Phrase[]): Built<unknown>[] => {
    const built = build(lattice, ...(parts as unknown as Phrases<Of>));
    return !built ? [] : Array.isArray(built) ? (built.filter(Boolean) as Built<unknown>[]) : [built];
  };
  return { name, makes, of, gap, build: all };
}

export function made<M>(meaning: M, ...features: Feature[]): Built<M> {
  return { meaning, features };
}

export function mergedRemarks(all: readonly (Remarks | undefined)[]): Required<Remarks> {
  return {
    assumptions: [...new Set(all.flatMap((one) => one?.assumptions ?? []))],
    doubts: [...new Set(all.flatMap((one) => one?.doubts ?? []))],
    absent: all.flatMap((one) => one?.absent ?? []),
    loose: all.flatMap((one) => one?.loose ?? []),
  };
}
