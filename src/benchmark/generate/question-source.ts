import { setImmediate as nextTurn } from "node:timers/promises";
import type { SampledCatalog } from "../templates/sampled-catalog.ts";
import type { Template } from "../templates/template.ts";
import { type Draw, type Question, settle, type TemplateFiller } from "../templates/template-filler.ts";

const MOST_DRAWS_AT_ONCE = 2000;
const DRAWS_PER_TURN = 4;
const SOURCES_AT_ONCE = 2;

/** The questions of one table, type and level, taken from its templates in turn. */
export class QuestionSource {
  /** Each item is one question, or a true and a false claim. */
  readonly found: Question[][] = [];
  isSpent = false;
  #fillers: TemplateFiller[] = [];
  #turn = 0;
  #drawn = 0;

  constructor(
    private readonly sampled: SampledCatalog,
    readonly table: string,
    private readonly templates: Iterator<Template> | AsyncIterator<Template>,
    /** How many templates are in use at a time. Another is taken when one is spent. */
    private readonly breadth: number,
  ) {}

  /** Proposes about enough to reach `target` items. Drawing more where many are turned down saves scans. */
  async propose(target: number, seen: Set<string>): Promise<Draw[]> {
    const yieldSoFar = Math.max(0.25, (this.found.length + 1) / (this.#drawn + 1));
    const draws = await this.#draw(
      Math.min(MOST_DRAWS_AT_ONCE, Math.round((target - this.found.length) / yieldSoFar)),
      seen,
    );
    this.#drawn += draws.length;
    this.isSpent = draws.length === 0;
    return draws;
  }

  /** Keeps the draws that the engine bears out, and gives the number of their questions. */
  async settle(draws: readonly Draw[]): Promise<number> {
    const kept = await settle(this.sampled.catalog, draws, this.sampled.options.signal);
    this.found.push(...kept);
    return kept.flat().length;
  }

  async #draw(count: number, seen: Set<string>): Promise<Draw[]> {
    const draws: Draw[] = [];
    for (let step = 0; draws.length < count; step++) {
      // Other sources' queries need turns of the event loop to move on.
      if (step % DRAWS_PER_TURN === 0) await nextTurn(undefined, { signal: this.sampled.options.signal });
      this.#fillers = this.#fillers.filter((filler) => !filler.isSpent);
      const next = this.#fillers.length < this.breadth ? await this.templates.next() : undefined;
      const isNew = next !== undefined && !next.done;
      if (isNew) this.#fillers.push(await this.sampled.filler(next.value));
      const filler = isNew ? this.#fillers.at(-1) : this.#fillers[this.#turn++ % this.#fillers.length];
      if (!filler) break;
      const draw = filler.draw(seen);
      if (draw) draws.push(draw);
    }
    return draws;
  }
}

/** Fills the sources until they hold `total` items or are spent, and gives how many to take from each. */
export async function fillEvenly(
  sources: readonly QuestionSource[],
  total: number,
  seen: Set<string>,
  onFound: (count: number) => void,
): Promise<number[]> {
  for (;;) {
    const targets = shares(total, sources);
    const short = [...sources.entries()].filter(([at, { found }]) => found.length < (targets[at] ?? 0));
    if (short.length === 0) return targets;
    // Proposals are made in a fixed order while the engine settles earlier ones, so timing decides nothing.
    const settling: Promise<void>[] = [];
    try {
      for (const [at, source] of short) {
        const draws = await source.propose(targets[at] ?? 0, seen);
        await settling.at(-SOURCES_AT_ONCE);
        const settled = source.settle(draws).then(onFound);
        // A failure is reported where it is awaited, which may be some turns later.
        settled.catch(() => {});
        settling.push(settled);
      }
    } finally {
      await Promise.allSettled(settling);
    }
    await Promise.all(settling);
  }
}

/** Shares a total evenly among sources, in their order. What a spent one cannot give goes to the others. */
export function shares(total: number, sources: readonly QuestionSource[]): number[] {
  const limits = sources.map(({ isSpent, found }) => (isSpent ? found.length : Number.POSITIVE_INFINITY));
  const given = sources.map(() => 0);
  for (let left = total; left > 0; ) {
    const open = given.flatMap((count, at) => (count < (limits[at] ?? 0) ? [at] : []));
    if (open.length === 0) break;
    const each = Math.max(1, Math.floor(left / open.length));
    for (const at of open) {
      const more = Math.min(each, left, (limits[at] ?? 0) - (given[at] ?? 0));
      given[at] = (given[at] ?? 0) + more;
      left -= more;
    }
  }
  return given;
}
