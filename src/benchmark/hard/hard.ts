import type { Catalog } from "../../catalog/catalog.ts";
import type { Answer } from "../../plan/answer.ts";
import { planColumns, toolOf } from "../../plan/parts.ts";
import type { Plan } from "../../plan/plan.ts";
import { type Random, seededRandom } from "../../support/random.ts";
import type { Generated, GenerateOptions } from "../generation.ts";
import { answerJsonOf, type RecordJson } from "../layout.ts";
import { EXTRA_KINDS, levelOf, type RecordKind } from "../record.ts";
import { linksFrom } from "../templates/cross-table.ts";
import { SampledCatalog } from "../templates/sampled-catalog.ts";
import { chosenByOverlap } from "../word-overlap.ts";
import { answerOf, planOfDraft } from "./answering.ts";
import { Composer, UNSUITED } from "./composer.ts";
import { inContext, placeAmong, tablesThatCouldAnswer } from "./context.ts";
import { type Draft, SKILLS, withSlots, withValues } from "./draft.ts";
import { FAMILIES, type Family, type Surroundings } from "./families/families.ts";
import { type Subject, subjectOf } from "./subject.ts";

/** Drafts of one family, in a row, before it is given up: in all, and of those that the engine turned down. */
const PATIENCE = { drafts: 200, answers: 20 };
/** No three words open more than this share of the questions. */
const MOST_OF_AN_OPENING = 0.12;

/** While word overlap finds the table for more than this share, so many drafts that it solves are passed over each time. */
const OVERLAP = { share: 0.6, redrafts: 6 };

interface Source extends Surroundings {
  subject: Subject;
  random: Random;
  made: number;
  /** Its share of the questions. A table with few columns has few good ones. */
  share: number;
}

/** Questions over the whole plan algebra: four times `perType` of them, and then any extras of one kind. */
export async function hardQuestions(
  catalog: Catalog,
  names: readonly string[],
  options: GenerateOptions & { seed: number; perType: number },
): Promise<Pick<Generated, "records" | "shortfalls">> {
  const parts = [
    { kind: undefined, wanted: 4 * options.perType },
    ...EXTRA_KINDS.map((kind) => ({ kind, wanted: options.extras?.[kind] ?? 0 })),
  ];
  const total = parts.reduce((sum, { wanted }) => sum + wanted, 0);
  const sources = await sourcesOf(catalog, names, options);
  const set = new QuestionSet(catalog, total, options.signal);
  const shortfalls: Generated["shortfalls"] = [];
  for (const { kind, wanted } of parts) {
    const fitting = FAMILIES.filter(
      (family) => !kind || family.kind === (kind === "unit_conversion" ? "standard" : kind),
    );
    const open = new Map(sources.map((source) => [source, fitting]));
    let made = 0;
    while (made < wanted && open.size > 0) {
      const [source, families] = [...open].reduce((least, other) =>
        other[0].made / other[0].share < least[0].made / least[0].share ? other : least,
      );
      const family = source.random.pick(families.flatMap((one) => Array<Family>(one.weight).fill(one)));
      if (await set.add(source, family, kind)) {
        made++;
        source.made++;
        options.onProgress?.(set.records.length, total);
      } else if (families.length > 1)
        open.set(
          source,
          families.filter((one) => one !== family),
        );
      else open.delete(source);
    }
    if (made < wanted) shortfalls.push({ kind: kind ?? "standard", wanted, made });
  }
  return { records: set.records, shortfalls };
}

async function sourcesOf(
  catalog: Catalog,
  names: readonly string[],
  { seed, signal }: GenerateOptions & { seed: number },
): Promise<Source[]> {
  const sampled = new SampledCatalog(catalog, [], { seed, signal });
  const subjects = new Map<string, Subject>();
  for (const name of names) subjects.set(name, await subjectOf(catalog, await sampled.sample(name)));
  const { tables } = catalog;
  const placeOf = ({ table }: Subject): string =>
    placeAmong(
      table,
      tables.filter((other) => other !== table && other.data),
    );
  const sources: Source[] = [];
  for (const [name, subject] of subjects) {
    if (subject.outcomes.length === 0) continue;
    const references = (await linksFrom(sampled, subject.sample, names)).flatMap((link) => {
      const other = subjects.get(link.join.table);
      return other?.outcomes.length
        ? [{ link, subject: other, place: placeOf(other), ownPlace: placeOf(subject) }]
        : [];
    });
    sources.push({
      subject,
      references,
      tables,
      random: seededRandom(seed, "hard", name),
      made: 0,
      share: shareOf(subject),
    });
  }
  return sources;
}

function shareOf({ categories, settings, lists, outcomes }: Subject): number {
  return (
    Math.min(4, 1 + categories.length + settings.length + lists.length) +
    Math.min(3, outcomes.filter(({ unit }) => unit).length)
  );
}

/** The questions so far, which keeps them distinct, varied in their openings, and as often false as true. */
class QuestionSet {
  readonly records: RecordJson[] = [];
  readonly #seen = new Set<string>();
  #solvedByOverlap = 0;
  readonly #openings = new Map<string, number>();
  /** True claims less false ones, for each family and for all. */
  readonly #leanings = new Map<Family | "all", number>();

  constructor(
    private readonly catalog: Catalog,
    private readonly total: number,
    private readonly signal?: AbortSignal,
  ) {}

  /** Adds one question of a family, and says whether the table still gave one. */
  async add(source: Source, family: Family, kind?: RecordKind): Promise<boolean> {
    const table = source.subject.table.name;
    for (
      let [drafts, answers, redrafts] = [0, 0, 0];
      drafts < PATIENCE.drafts && answers < PATIENCE.answers;
      drafts++
    ) {
      this.signal?.throwIfAborted();
      const composer = new Composer(source.subject, source.random);
      const draft = draftOf(family, composer, source);
      if (!draft || (kind === "unit_conversion" && !composer.skills.has(kind))) continue;
      const text = inContext(
        composer,
        draft.text,
        draft.namesItsTable ? [] : tablesThatCouldAnswer(composer, source.tables),
      );
      const opening = withValues(text).split(" ", 3).join(" ");
      const openings = this.#openings.get(opening) ?? 0;
      if (openings >= Math.max(1, Math.floor(MOST_OF_AN_OPENING * Math.min(this.total, this.records.length + 20))))
        continue;
      const isSolved = chosenByOverlap(source.tables, withValues(text), table).tables[0] === table;
      if (isSolved && this.#solvedByOverlap > OVERLAP.share * this.records.length && redrafts++ < OVERLAP.redrafts)
        continue;
      const sorted = draft.filters.toSorted((a, b) => (a.formula < b.formula ? -1 : 1));
      const query = JSON.stringify(planOfDraft(table, draft.plan, sorted));
      if (this.#seen.has(query) || this.#seen.has(text)) continue;
      answers++;
      const answer = await answerOf(this.catalog, table, draft, this.signal);
      if (typeof answer === "boolean" && !this.#keepsBalance(family, answer)) continue;
      this.#seen.add(query).add(text);
      if (answer === undefined) continue;
      this.#openings.set(opening, openings + 1);
      this.#solvedByOverlap += Number(isSolved);
      this.records.push(
        recordOf(composer, { ...draft, text }, family, planOfDraft(table, draft.plan, draft.filters), answer),
      );
      return true;
    }
    return false;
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
