import type { Table } from "../../../catalog/table.ts";
import type { RecordKind } from "../../record.ts";
import type { Composer } from "../composer.ts";
import type { Draft } from "../draft.ts";
import { boundClaim, groupsClaim, rowsClaim } from "./claims.ts";
import {
  beatsRival,
  contrast,
  count,
  countOfKinds,
  extreme,
  gapBetweenVersions,
  scatter,
  share,
  statistic,
  trend,
} from "./figures.ts";
import { bestGroup, bestOfEach, bestWindow, byGroup } from "./groups.ts";
import { averageByReference, overlap, type Reference, trendWithReference } from "./joins.ts";
import { absentCompound, emptyCell, unrecordedProperty, untriedCombination } from "./near-misses.ts";
import { behindTheRecord, best, bestFew, betterThanBenchmark, lookup, screening, tradeOff } from "./rows.ts";

/** What a question may know beyond its own table. */
export interface Surroundings {
  references: readonly Reference[];
  tables: readonly Table[];
}

/** One shape of question. `weight` is how often a table that suits it gets it. */
export interface Family {
  kind: RecordKind;
  weight: number;
  draft(composer: Composer, surroundings: Surroundings): Draft;
}

const standard = (weight: number, draft: Family["draft"]): Family => ({ kind: "standard", weight, draft });
const nearMiss = (weight: number, draft: Family["draft"]): Family => ({ kind: "unanswerable", weight, draft });
const joining = (weight: number, draft: (composer: Composer, references: readonly Reference[]) => Draft): Family => ({
  kind: "cross_table",
  weight,
  draft: (composer, { references }) => draft(composer, references),
});

export const FAMILIES: readonly Family[] = [
  standard(4, lookup),
  standard(6, statistic),
  standard(6, extreme),
  standard(1, scatter),
  standard(5, count),
  standard(1, countOfKinds),
  standard(4, share),
  standard(6, contrast),
  standard(4, gapBetweenVersions),
  standard(2, beatsRival),
  standard(6, trend),
  standard(7, best),
  standard(5, behindTheRecord),
  standard(4, bestFew),
  standard(5, screening),
  standard(2, betterThanBenchmark),
  standard(2, tradeOff),
  standard(7, bestGroup),
  standard(4, byGroup),
  standard(2, bestOfEach),
  standard(1, bestWindow),
  standard(4, groupsClaim),
  standard(2, rowsClaim),
  standard(3, boundClaim),
  joining(1, averageByReference),
  joining(4, trendWithReference),
  joining(1, overlap),
  nearMiss(2, untriedCombination),
  nearMiss(2, absentCompound),
  nearMiss(1, emptyCell),
  nearMiss(1, (composer, { tables }) => unrecordedProperty(composer, tables)),
];
