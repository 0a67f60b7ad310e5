import type { Model } from "../models/model.ts";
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

export const PROFILES = ["paper", "hard"] as const;
export const SPLIT_UNITS = ["template", "table"] as const;

export interface GenerateOptions {
  /** The paper's four types from templates, which is the default, or harder questions over the whole plan algebra. */
  profile?: (typeof PROFILES)[number];
  /** Rewords hard questions. A wording is kept only if the model, asked afresh, reads it as the same plan. */
  paraphrase?: Model;
  /** Asks about a copy of the tables, whose measurements are perturbed with this seed. */
  variant?: number;
  /** What is never in two splits. The default is `template`. */
  splitBy?: (typeof SPLIT_UNITS)[number];
  /** The default is 1. */
  seed?: number;
  /** Questions of each of the four types, half at each level. The hard profile makes as many in all. The default is 100. */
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
  settings: Pick<
    GenerateOptions,
    "perType" | "tables" | "approvedOnly" | "extras" | "splits" | "profile" | "splitBy" | "variant"
  > & { paraphrasedBy?: string };
  /** Where the whole set has fewer questions than were asked for. */
  shortfalls: Shortfall[];
  /** Where a table gave less than an even share. Other tables made up for it as far as they could. */
  tableShortfalls: Shortfall[];
  skippedTemplates: SkippedTemplate[];
}
