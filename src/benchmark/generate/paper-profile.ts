import type { Catalog } from "../../catalog/catalog.ts";
import { TOOLS, type Tool } from "../../plan/plan.ts";
import type { Generated, GenerateOptions } from "../generation.ts";
import { type RecordJson, recordJsonOf } from "../layout.ts";
import { EXTRA_KINDS, LEVELS, type Level, type RecordKind, TYPE_OF_TOOL } from "../record.ts";
import { templateKind } from "../templates/template.ts";
import type { Question } from "../templates/template-filler.ts";
import { fillEvenly, shares } from "./question-source.ts";
import { openTemplateSources, type TemplateSources } from "./template-sources.ts";

type Made = Omit<Generated, "seed" | "settings">;

interface Part {
  kind: RecordKind;
  tool?: Tool;
  level?: Level;
  wanted: number;
}

/** The paper's four types at its two levels, and any extras, from templates. */
export async function paperQuestions(
  catalog: Catalog,
  tables: readonly string[],
  options: GenerateOptions & { seed: number; perType: number },
): Promise<Made> {
  const { perType, extras = {} } = options;
  const templateSources = await openTemplateSources(catalog, tables, {
    ...options,

    demand: (2 * perType) / tables.length,
  });
  const parts: Part[] = [
    ...TOOLS.flatMap((tool) =>
      LEVELS.map(
        (level): Part => ({
          kind: "standard",
          tool,
          level,
          wanted: Math.floor((perType + (level === "simple" ? 1 : 0)) / 2),
        }),
      ),
    ),
    ...EXTRA_KINDS.map((kind) => ({ kind, wanted: extras[kind] ?? 0 })),
  ].filter(({ wanted }) => wanted > 0);

  const result: Made = { records: [], shortfalls: [], tableShortfalls: [], skippedTemplates: templateSources.skipped };
  const total = parts.reduce((sum, { wanted }) => sum + wanted, 0);
  let done = 0;
  const onFound = (count: number): void => {
    done += count;
    options.onProgress?.(Math.min(done, total), total);
  };
  const seen = new Set<string>();
  let questions: Question[] = [];
  for (const part of parts) {
    // The tables that have given least go first, so that a small set still spreads over all of them.
    const counts = new Map(tables.map((table) => [table, 0]));
    for (const { plan } of questions) counts.set(plan.table, (counts.get(plan.table) ?? 0) + 1);
    const order = tables.toSorted((a, b) => (counts.get(a) ?? 0) - (counts.get(b) ?? 0));
    questions = questions.concat(await fillPart(part, order, { templateSources, seen, onFound, result }));
  }
  return { ...result, records: questions.map(recordOf) };
}

interface Run {
  templateSources: TemplateSources;
  seen: Set<string>;
  onFound(count: number): void;
  result: Made;
}

async function fillPart(
  part: Part,
  tables: readonly string[],
  { templateSources, seen, onFound, result }: Run,
): Promise<Question[]> {
  const { kind, tool, level, wanted } = part;
  const size = tool === "making_judge" ? 2 : 1;
  const sources = tables.map((table) => templateSources.source(table, part));
  const even = shares(Math.ceil(wanted / size), sources);
  const targets = await fillEvenly(sources, Math.ceil(wanted / size), seen, onFound);
  const questions = sources.flatMap((source, at) => source.found.slice(0, targets[at]).flat());
  // An odd number of claims drops a true one at one level and a false one at the other.
  if (questions.length > wanted) questions.splice(level === "simple" ? -1 : -2, 1);

  const place = { kind, ...(tool ? { type: TYPE_OF_TOOL[tool], level } : {}) };
  if (questions.length < wanted) result.shortfalls.push({ ...place, wanted, made: questions.length });
  sources.forEach(({ table, found }, at) => {
    const [share, made] = [size * (even[at] ?? 0), size * found.length];
    if (made < share && kind === "standard") result.tableShortfalls.push({ ...place, table, wanted: share, made });
  });
  return questions;
}

function recordOf({ question, plan, answer, template, wording }: Question): RecordJson {
  const { unanswerable } = template;
  return {
    ...recordJsonOf({ question, plan, answer, template: wording }),
    ...(unanswerable ? { plan: null, unanswerable } : {}),
    kind: templateKind(template),
    template_id: template.id,
    approved_by: template.status === "approved" ? "person" : "check",
  };
}
