import type { Template } from "../templates/template.ts";
import { type Draw, type Filler, type Question, settle } from "./filler.ts";
import type { Workshop } from "./workshop.ts";

const MOST_DRAWS_AT_ONCE = 2000;

/** The questions of one table, type and level, taken from its templates in turn. */
export class Source {
  /** Each item is one question, or a true and a false claim. */
  readonly found: Question[][] = [];
  isSpent = false;
  #fillers: Filler[] = [];
  #turn = 0;
  #drawn = 0;

  constructor(
    private readonly workshop: Workshop,
    readonly table: string,
    private readonly templates: Iterator<Template> | AsyncIterator<Template>,
    /** How many templates are in use at a time. Another is taken when one is spent. */
    private readonly breadth: number,
  ) {}

  /** Finds questions until there are `target` items, or the templates have no more. */
  async fillTo(target: number, seen: Set<string>, onFound: (count: number) => void): Promise<void> {
    while (this.found.length < target && !this.isSpent) {
      this.workshop.options.signal?.throwIfAborted();
      const lacking = target - this.found.length;
      // Drawing more where many are turned down saves scans of the table.
      const yieldSoFar = Math.max(0.25, (this.found.length + 1) / (this.#drawn + 1));
      const draws = await this.#draw(Math.min(MOST_DRAWS_AT_ONCE, Math.round(lacking / yieldSoFar)), seen);
      const kept = await settle(this.workshop.catalog, draws, this.workshop.options.signal);
      this.#drawn += draws.length;
      this.found.push(...kept);
      this.isSpent = draws.length === 0;
      onFound(kept.slice(0, lacking).flat().length);
    }
  }

  async #draw(count: number, seen: Set<string>): Promise<Draw[]> {
    const draws: Draw[] = [];
    while (draws.length < count) {
      this.#fillers = this.#fillers.filter((filler) => !filler.isSpent);
      const next = this.#fillers.length < this.breadth ? await this.templates.next() : undefined;
      const isNew = next !== undefined && !next.done;
      if (isNew) this.#fillers.push(await this.workshop.filler(next.value));
      const filler = isNew ? this.#fillers.at(-1) : this.#fillers[this.#turn++ % this.#fillers.length];
      if (!filler) break;
      const draw = filler.draw(seen);
      if (draw) draws.push(draw);
    }
    return draws;
  }
}

/** Shares a total evenly among sources, in their order. What a spent one cannot give goes to the others. */
export function shares(total: number, sources: readonly Source[]): number[] {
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
