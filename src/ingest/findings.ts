import type { Doubt } from "../catalog/table.ts";

/** The reading that a person chose, by the id of each doubt. */
export type Settled = Readonly<Record<string, string>>;

/** A place where a file can be read in two ways. */
export interface Fork<Name extends string> {
  id: string;
  why: string;
  /** Leave it out where whole rows are at stake. */
  column?: string;
  /** Each reading's name and its words, the likelier first. One alone says that the truth is unknown. */
  readings: [Name, string][];
}

/** What one reading of a table has to tell: its notes, and the choices that nothing in the file settles. */
export class Findings {
  readonly notes: string[] = [];
  readonly doubts = new Map<string, Doubt>();

  constructor(readonly settled: Settled) {}

  /** The reading that a person chose, or else the likelier one, which leaves a doubt. */
  choose<Name extends string>({ id, why, column, readings }: Fork<Name>): Name {
    const chosen = readings.find(([name]) => name === this.settled[id]);
    if (chosen) return chosen[0];
    const known = this.doubts.get(id);
    const isOfColumns = column !== undefined && (!known || known.columns);
    const doubt = known ?? { id, why, readings: readings.map(([name, text]) => ({ name, text })) };
    this.doubts.set(id, {
      ...doubt,
      columns: isOfColumns ? [...new Set([...(known?.columns ?? []), column])] : undefined,
    });
    return doubt.readings[0]?.name as Name;
  }

  take({ notes, doubts }: Findings): void {
    this.notes.push(...notes);
    for (const [id, doubt] of doubts) this.doubts.set(id, doubt);
  }
}
