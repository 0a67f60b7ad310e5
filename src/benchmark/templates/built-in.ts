import type { Tool } from "../../plan/plan.ts";
import { type Random, seededRandom } from "../../support/random.ts";
import type { TableSample } from "../columns/table-sample.ts";
import type { Level, RecordKind } from "../record.ts";
import { conversionSketch, unanswerableSketch } from "./beyond-paper.ts";
import { problemsOf } from "./check.ts";
import { type Sketch, sketch, worded } from "./compose.ts";
import { crossTableBody, linksFrom } from "./cross-table.ts";
import type { SampledCatalog } from "./sampled-catalog.ts";
import { slotsOf } from "./slots.ts";
import { draftOf, type Template, type TemplateBody } from "./template.ts";
import { ValueProposer } from "./value-proposer.ts";

/** What to draft. The paper's questions have a tool and a level, and the other kinds mix them. */
export interface DraftTarget {
  kind: RecordKind;
  tool?: Tool;
  level?: Level;
}

const MOST_ATTEMPTS = 600;
const MOST_WORDINGS = 12;
const TRIAL_FILLS = 12;

/**
 * Templates for one table, drafted as they are needed, each of which the sampled rows can fill.
 * Their words are made from their queries, and need no reading back.
 */
export async function* builtInDrafts(
  sampled: SampledCatalog,
  table: string,
  target: DraftTarget,
): AsyncGenerator<Template> {
  const { kind, tool = "search_value", level = "simple" } = target;
  const { catalog } = sampled;
  const sample = await sampled.sample(table);
  const random = seededRandom(sampled.options.seed, "draft", table, kind, tool, level);
  const links = kind === "cross_table" ? await linksFrom(sampled, sample) : [];
  const sketchOf = (): Sketch | undefined => {
    if (kind === "unanswerable") return unanswerableSketch(sample, catalog.tables, random);
    return kind === "unit_conversion" ? conversionSketch(sample, random) : sketch(sample, tool, level, random);
  };
  const ids = new Set<string>();
  const uses = new Map<string, number>();
  for (let attempt = 0; attempt < MOST_ATTEMPTS && (kind !== "cross_table" || links.length > 0); attempt++) {
    const link = links.length > 0 ? random.pick(links) : undefined;
    const drawn = link ? undefined : sketchOf();
    const body = link ? crossTableBody(sample, link, catalog.tables, random) : drawn && worded(drawn, random);
    if (!body) continue;
    // A query gets a second wording only once new queries have become hard to find.
    const query = JSON.stringify({
      ...body,
      text: slotsOf(body.text)
        .map((slot) => JSON.stringify(slot))
        .sort(),
    });
    const used = uses.get(query) ?? 0;
    if (used > (attempt * MOST_WORDINGS) / MOST_ATTEMPTS) continue;
    const template = draftOf(body, "built-in", link?.note);
    const isSound = problemsOf(catalog, body).length === 0 && (used > 0 || isFillable(sample, body, random));
    uses.set(query, isSound ? used + 1 : Number.POSITIVE_INFINITY);
    if (!isSound || ids.has(template.id)) continue;
    ids.add(template.id);
    yield template;
  }
}

function isFillable(sample: TableSample, body: TemplateBody, random: Random): boolean {
  const proposer = new ValueProposer(sample, body, random);
  const mustFail = body.tool === "making_judge" || body.unanswerable === "no_row";
  const fills = new Set<string>();
  const enough = sample.size < 2 * TRIAL_FILLS ? 1 : 3;
  for (let trial = 0; trial < TRIAL_FILLS && fills.size < enough; trial++) {
    const values = mustFail ? proposer.failing() : proposer.matching();
    if (values) fills.add(JSON.stringify(values));
  }
  return fills.size >= enough;
}
