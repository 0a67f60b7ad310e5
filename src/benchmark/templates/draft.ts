import type { Catalog } from "../../catalog/catalog.ts";
import { TOOLS } from "../../plan/plan.ts";
import { tablesWithData } from "../chosen-tables.ts";
import { LEVELS, type RecordKind, TYPE_OF_TOOL } from "../record.ts";
import type { Shortfall } from "../shortfall.ts";
import { builtInDrafts, type DraftTarget } from "./built-in.ts";
import { checkIn } from "./examples.ts";
import { SampledCatalog } from "./sampled-catalog.ts";
import type { Template } from "./template.ts";

export interface DraftOptions {
  /** The default is every table with data. */
  tables?: readonly string[];
  /** Templates for each table, type and level. The default is 10. */
  count?: number;
  /** The default is the paper's four types. */
  kind?: RecordKind;
  seed?: number;
  signal?: AbortSignal;
  onProgress?(table: string, done: number, total: number): void;
}

export interface Drafts {
  templates: Template[];
  /** Where a table allows fewer templates than were asked for. */
  shortfalls: Shortfall[];
}

export const STANDARD_TARGETS: readonly Required<DraftTarget>[] = TOOLS.flatMap((tool) =>
  LEVELS.map((level) => ({ kind: "standard", tool, level })),
);

/** Drafts built-in templates from the tables' annotations. Each has passed its check. */
export async function draftTemplates(catalog: Catalog, options: DraftOptions = {}): Promise<Drafts> {
  const { count = 10, kind = "standard", seed = 1, signal } = options;
  const tables = tablesWithData(catalog, options.tables);
  const sampled = new SampledCatalog(catalog, [], { seed, signal });
  const drafts: Drafts = { templates: [], shortfalls: [] };
  for (const [done, table] of tables.entries()) {
    options.onProgress?.(table, done, tables.length);
    for (const target of kind === "standard" ? STANDARD_TARGETS : [{ kind }]) {
      const stream = builtInDrafts(sampled, table, target);
      const kept: Template[] = [];
      while (kept.length < count) {
        const batch = await take(stream, count - kept.length);
        if (batch.length === 0) break;
        const checked = await checkIn(sampled, batch, 0);
        kept.push(...batch.filter((_, at) => checked[at]?.problems.length === 0 && checked[at].doubts.length === 0));
      }
      drafts.templates.push(...kept);
      if (kept.length < count) drafts.shortfalls.push(shortfallOf(table, target, count, kept.length));
    }
  }
  return drafts;
}

export function shortfallOf(
  table: string,
  { kind, tool, level }: DraftTarget,
  wanted: number,
  made: number,
): Shortfall {
  return { kind, ...(tool ? { type: TYPE_OF_TOOL[tool], level } : {}), table, wanted, made };
}

async function take<T>(stream: AsyncIterator<T>, count: number): Promise<T[]> {
  const items: T[] = [];
  while (items.length < count) {
    const next = await stream.next();
    if (next.done) break;
    items.push(next.value);
  }
  return items;
}
