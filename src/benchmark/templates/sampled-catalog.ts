import type { Catalog } from "../../catalog/catalog.ts";
import { type KeyOverlap, keyOverlap } from "../../engine/key-overlap.ts";
import type { FlatPlan } from "../../plan/plan.ts";
import { loadSample, type TableSample } from "../columns/table-sample.ts";
import { type Objections, problemsOf } from "./check.ts";
import { ownColumns, type Template } from "./template.ts";
import { TemplateFiller } from "./template-filler.ts";
import { wordingObjections } from "./wording.ts";

export interface SamplingOptions {
  seed: number;
  /** About how many questions of one type a table should give. */
  demand?: number;
  signal?: AbortSignal;
}

const FEWEST_SHARED_KEYS = 5;
const LEAST_OVERLAP = 0.2;

/** What drafting, checking and generating share: each table's sample, loaded once, and each join's overlap. */
export class SampledCatalog {
  readonly #samples = new Map<string, Promise<TableSample>>();
  readonly #overlaps = new Map<string, Promise<KeyOverlap>>();

  constructor(
    readonly catalog: Catalog,
    /** The templates to be filled, other than built-in ones, since their columns must be sampled. */
    private readonly templates: readonly Template[],
    readonly options: SamplingOptions,
  ) {}

  sample(name: string): Promise<TableSample> {
    const load = (): Promise<TableSample> => {
      const table = this.catalog.table(name);
      const named = new Set(
        this.templates.flatMap((one) => [
          ...(one.table === name ? ownColumns(one) : []),
          ...(one.join?.table === name ? [one.join.equals] : []),
        ]),
      );
      const columns = table.columns.map((column) => column.name).filter((column) => named.has(column));
      return loadSample(this.catalog, table, { ...this.options, columns });
    };
    const sample = this.#samples.get(name) ?? load();
    this.#samples.set(name, sample);
    return sample;
  }

  overlap(table: string, join: NonNullable<FlatPlan["join"]>): Promise<KeyOverlap> {
    const key = JSON.stringify([table, join.column, join.table, join.equals]);
    const overlap = this.#overlaps.get(key) ?? keyOverlap(this.catalog, table, join);
    this.#overlaps.set(key, overlap);
    return overlap;
  }

  /** Why a join is unsound, if it is. */
  async joinProblem(table: string, join: NonNullable<FlatPlan["join"]>): Promise<string | undefined> {
    const { left, right, shared, isUnique } = await this.overlap(table, join);
    if (!isUnique) return `"${join.equals}" repeats in ${join.table}, so a key names no one row there.`;
    const isEnough =
      shared >= Math.min(FEWEST_SHARED_KEYS, Math.max(2, left)) && shared >= LEAST_OVERLAP * Math.min(left, right);
    return isEnough ? undefined : `The tables share only ${shared} of their ${left} and ${right} keys.`;
  }

  async objections(template: Template): Promise<Objections> {
    const problems = problemsOf(this.catalog, template);
    const joinProblem =
      problems.length === 0 && template.join && (await this.joinProblem(template.table, template.join));
    if (joinProblem) problems.push(joinProblem);
    return problems.length > 0 ? { problems, doubts: [] } : wordingObjections(this.catalog, template);
  }

  /** A filler for a template that has no problems. */
  async filler(template: Template): Promise<TemplateFiller> {
    const { join } = template;
    const other = join && (await this.sample(join.table));
    const isWhole = other && other.size === other.table.rows;
    const keys = isWhole ? new Set(other.columns.get(join.equals)?.cells) : undefined;
    return new TemplateFiller(this.catalog, await this.sample(template.table), template, this.options.seed, keys);
  }
}
