import type { Answer } from "../../plan/answer.ts";
import { planColumns, toolOf } from "../../plan/parts.ts";
import { type Plan, parsePlan } from "../../plan/plan.ts";
import type { Random } from "../../support/random.ts";
import { answerJsonOf, type RecordJson } from "../layout.ts";
import { levelOf, type RecordKind } from "../record.ts";
import { chosenByOverlap } from "../word-overlap.ts";
import { planOfDraft } from "./answering.ts";
import { Composer, UNSUITED } from "./composer.ts";
import { inContext, tablesThatCouldAnswer } from "./context.ts";
import { type Draft, SKILLS, withSlots, withValues } from "./draft.ts";
import type { Family, Surroundings } from "./families/families.ts";
import type { Subject } from "./subject.ts";

/** Drafts of one family, in a row, before it is given up: in all, and of those that the engine turned down. */
const PATIENCE = { drafts: 150, answers: 20 };
/** No three words open more than this share of the questions. */
const MOST_OF_AN_OPENING = 0.12;
/** While word overlap finds the table for more than this share, so many drafts that it solves are passed over each time. */
const OVERLAP = { share: 0.6, redrafts: 6 };

export interface Source extends Surroundings {
  subject: Subject;
  random: Random;
  /** Its questions, with those that are being tried for. */
  made: number;
  /** Its share of the questions. A table with few columns has few good ones. */
  share: number;
}

/** The search for one question of a family, and the tries that it has had. */
export interface Search {
  source: Source;
  family: Family;
  kind: RecordKind | undefined;
  tries: { drafts: number; answers: number; redrafts: number };
}

/** A draft in its final words, for the engine to answer. */
export interface Proposal {
  search: Search;
  composer: Composer;
  draft: Draft;
  query: string;
  opening: string;
  isSolvedByOverlap: boolean;
}

/** The questions so far, which keeps them distinct, varied in their openings, and as often false as true. */
export class QuestionSet {
  readonly records: RecordJson[] = [];
  readonly #seen = new Set<string>();
  #solvedByOverlap = 0;
  readonly #openings = new Map<string, number>();
  /** True claims less false ones, for each family and for all. */
  readonly #leanings = new Map<Family | "all", number>();

  constructor(private readonly total: number) {}

  /** A new draft, unless the table has no more of this family. */
  propose(search: Search): Proposal | undefined {
    const { source, family, kind, tries } = search;
    const table = source.subject.table.name;
    while (tries.drafts++ < PATIENCE.drafts && tries.answers < PATIENCE.answers) {
      const composer = new Composer(source.subject, source.random);
      const draft = draftOf(family, composer, source);
      if (!draft || (kind === "unit_conversion" && !composer.skills.has(kind))) continue;
      const sorted = draft.filters.toSorted((a, b) => (a.formula < b.formula ? -1 : 1));
      const query = JSON.stringify(planOfDraft(table, draft.plan, sorted));
      if (this.#seen.has(query)) continue;
      const text = inContext(
        composer,
        draft,
        draft.namesItsTable ? [] : tablesThatCouldAnswer(composer, source.tables),
      );
      const opening = withValues(text).split(" ", 3).join(" ");
      if (this.#seen.has(text) || this.#isWornOut(opening)) continue;
      const isSolvedByOverlap = chosenByOverlap(source.tables, withValues(text), table).tables[0] === table;
      const isTooEasy = isSolvedByOverlap && this.#solvedByOverlap > OVERLAP.share * this.records.length;
      if (isTooEasy && tries.redrafts++ < OVERLAP.redrafts) continue;
      tries.answers++;
      this.#seen.add(query).add(text);
      return { search, composer, draft: { ...draft, text }, query, opening, isSolvedByOverlap };
    }
    return undefined;
  }

  /** Adds an answered proposal, and says whether it was fit to keep. */
  add(proposal: Proposal, answer: Answer | null | undefined): boolean {
    const { search, composer, draft, query, opening } = proposal;
    if (answer === undefined) return false;
    const table = search.source.subject.table.name;
    // The same rows, asked for in another unit or past another bound, make no new question.
    const columns = [...composer.used.keys()].map(({ name }) => name).sort();
    const gist = Array.isArray(answer) && answer.length > 1 ? JSON.stringify([table, columns, answer]) : undefined;
    if (gist && this.#seen.has(gist)) return false;
    if (this.#isWornOut(opening) || (typeof answer === "boolean" && !this.#keepsBalance(search.family, answer))) {
      // It may suit the set later.
      for (const key of [query, draft.text]) this.#seen.delete(key);
      return false;
    }
    if (gist) this.#seen.add(gist);
    this.#openings.set(opening, (this.#openings.get(opening) ?? 0) + 1);
    this.#solvedByOverlap += Number(proposal.isSolvedByOverlap);
    const plan = parsePlan(planOfDraft(table, draft.plan, draft.filters));
    this.records.push(recordOf(composer, draft, search.family, plan, answer));
    return true;
  }

  #isWornOut(opening: string): boolean {
    const most = Math.floor(MOST_OF_AN_OPENING * Math.min(this.total, this.records.length + 20));
    return (this.#openings.get(opening) ?? 0) >= Math.max(1, most);
  }

  #keepsBalance(family: Family, verdict: boolean): boolean {
    const after = ([family, "all"] as const).map(
      (key) => [key, (this.#leanings.get(key) ?? 0) + (verdict ? 1 : -1)] as const,
    );
    if (after.some(([key, leaning]) => Math.abs(leaning) > (key === "all" ? 1 : 2))) return false;
    for (const [key, leaning] of after) this.#leanings.set(key, leaning);
    return true;
  }
}

function draftOf(family: Family, composer: Composer, surroundings: Surroundings): Draft | undefined {
  try {
    return family.draft(composer, surroundings);
  } catch (error) {
    if (error === UNSUITED) return undefined;
    throw error;
  }
}

function recordOf(
  composer: Composer,
  { text, filters, unanswerable, lacking }: Draft,
  { kind }: Family,
  plan: Plan,
  answer: Answer | null,
): RecordJson {
  if (unanswerable) composer.takes("abstain");
  const skills = [...composer.skills].sort();
  const points = skills.reduce((sum, skill) => sum + SKILLS[skill], filters.length);
  // The count that shows the rows to exist is no part of a question for what no table records.
  const tool = unanswerable && skills.includes("lookup") ? "search_value" : toolOf(plan);
  return {
    question: withValues(text),
    refer_dataset: plan.table,
    "column names": planColumns(plan),
    tool,
    answer: answerJsonOf(tool, answer),
    level: levelOf(filters.length),
    refer_template: withSlots(text),
    ...(unanswerable ? { plan: null, unanswerable, ...(lacking && { lacking }), nearest_plan: plan } : { plan }),
    kind: kind === "standard" && skills.includes("unit_conversion") ? "unit_conversion" : kind,
    skills,
    difficulty: points < 3 ? "easy" : points < 6 ? "medium" : "hard",
    approved_by: "check",
  };
}
