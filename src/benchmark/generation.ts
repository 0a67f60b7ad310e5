import type { RecordJson } from "./layout.ts";
import type { ExtraKind } from "./record.ts";
import type { Shortfall } from "./shortfall.ts";
import type { Template } from "./templates/template.ts";

/** The names of the splits, and their relative sizes. */
export type Splits = Readonly<Record<string, number>>;

export interface SkippedTemplate {
  id: string;
  reason: string;
}

export interface GenerateOptions {
  /** The default is 1. */
  seed?: number;
  /** Questions of each of the four types, half at each level. The default is 100. */
  perType?: number;
  /** The default is every table with data. */
  tables?: readonly string[];
  /** Tables that have none here use built-in ones, unless `builtIn` is false. */
  templates?: readonly Template[];
  builtIn?: boolean;
  /** Use only templates that a person has approved. */
  approvedOnly?: boolean;
  /** How many questions to add of each kind beyond the paper's. */
  extras?: Partial<Record<ExtraKind, number>>;
  splits?: Splits;
  signal?: AbortSignal;
  onProgress?(done: number, total: number): void;
}

export interface Generated {
  records: RecordJson[];
  seed: number;
  /** The other options that decide the questions. */
  settings: Pick<GenerateOptions, "perType" | "tables" | "approvedOnly" | "extras" | "splits">;
  /** Where the whole set has fewer questions than were asked for. */
  shortfalls: Shortfall[];
  /** Where a table gave less than an even share. Other tables made up for it as far as they could. */
  tableShortfalls: Shortfall[];
  skippedTemplates: SkippedTemplate[];
}
