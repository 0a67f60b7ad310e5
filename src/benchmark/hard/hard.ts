import type { Catalog } from "../../catalog/catalog.ts";
import { allDone } from "../../engine/scope.ts";
import { seededRandom } from "../../support/random.ts";
import type { Generated, GenerateOptions } from "../generation.ts";
import { EXTRA_KINDS, type RecordKind } from "../record.ts";
import { linksFrom } from "../templates/cross-table.ts";
import { SampledCatalog } from "../templates/sampled-catalog.ts";
import { answerOf, type Runner, runnerOf } from "./answering.ts";
import { placeAmong } from "./context.ts";
import { FAMILIES, type Family } from "./families/families.ts";
import { QuestionSet, type Search, type Source } from "./question-set.ts";
import { type Subject, subjectOf } from "./subject.ts";

const SEARCHES_AT_ONCE = 12;
/** A table that only its encoding tells from another is a copy for machine learning, and people ask the other. */
const PREPARED_FOR_MODELS = /numeric|encod|descriptor|feature/i;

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
  const set = new QuestionSet(total);
  const runner = runnerOf(catalog, options.signal);
  const shortfalls: Generated["shortfalls"] = [];
  const onRound = (): void => {
    options.signal?.throwIfAborted();
    options.onProgress?.(set.records.length, total);
  };
  for (const { kind, wanted } of parts) {
    const made = await fill(set, sources, { kind, wanted, runner, onRound });
    if (made < wanted) shortfalls.push({ kind: kind ?? "standard", wanted, made });
  }
  return { records: set.records, shortfalls };
}

interface Part {
  kind: RecordKind | undefined;
  wanted: number;
  runner: Runner;
  onRound(): void;
}

/** Adds questions in rounds. The engine answers a round's drafts together, and they are kept in order, so timing decides nothing. */
async function fill(
  set: QuestionSet,
  sources: readonly Source[],
  { kind, wanted, runner, onRound }: Part,
): Promise<number> {
  const fitting = FAMILIES.filter(
    (family) => !kind || family.kind === (kind === "unit_conversion" ? "standard" : kind),
  );
  const open = new Map(sources.map((source) => [source, fitting]));
  const start = (): Search => {
    const [source, families] = [...open].reduce((least, other) =>
      other[0].made / other[0].share < least[0].made / least[0].share ? other : least,
    );
    source.made++;
    const family = source.random.pick(families.flatMap((one) => Array<Family>(one.weight).fill(one)));
    return { source, family, kind, tries: { drafts: 0, answers: 0, redrafts: 0 } };
  };
  const giveUp = ({ source, family }: Search): [] => {
    source.made--;
    const rest = open.get(source)?.filter((one) => one !== family) ?? [];
    if (rest.length > 0) open.set(source, rest);
    else open.delete(source);
    return [];
  };
  let [made, searches] = [0, [] as Search[]];
  while (made < wanted && (open.size > 0 || searches.length > 0)) {
    while (searches.length < Math.min(SEARCHES_AT_ONCE, wanted - made) && open.size > 0) searches.push(start());
    const proposals = searches.flatMap((search) => set.propose(search) ?? giveUp(search));
    const answers = await allDone(proposals.map(({ search, draft }) => answerOf(runner, search.source.subject, draft)));
    searches = proposals.filter((proposal, at) => !set.add(proposal, answers[at])).map(({ search }) => search);
    made += proposals.length - searches.length;
    onRound();
  }
  return made;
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
      share: shareOf(subject, placeOf(subject)),
    });
  }
  return sources;
}

function shareOf({ table, categories, settings, lists, ingredients, outcomes }: Subject, place: string): number {
  const factors = categories.length + settings.length + lists.length + ingredients.length;
  const results = outcomes.filter(({ unit, isRepeat }) => unit && !isRepeat).length;
  const share = Math.min(4, 1 + factors) + Math.min(3, results) + Math.min(0, Math.log10(table.rows) - 2.5);
  return PREPARED_FOR_MODELS.test(place) ? share / 30 : Math.max(0.5, share);
}
