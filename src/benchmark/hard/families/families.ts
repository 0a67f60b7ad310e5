import type { Table } from "../../../catalog/table.ts";
import type { RecordKind } from "../../record.ts";
import type { Composer } from "../composer.ts";
import type { Draft } from "../draft.ts";
import { boundClaim, groupsClaim, rowsClaim } from "./claims.ts";
import {
  againstReference,
  contrast,
  count,
  countOfKinds,
  gapBetweenColumns,
  share,
  statistic,
  trend,
} from "./figures.ts";
import { averageByReference, coverage, type Reference, trendWithReference } from "./joins.ts";
import { absentCompound, emptyCell, unrecordedProperty, untriedCombination } from "./near-misses.ts";
import { best, bestFew, bestGroup, bestOfEach, bestWindow, byGroup, lookup, screening, tradeOff } from "./rows.ts";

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
  standard(10, statistic),
  standard(4, count),
  standard(2, countOfKinds),
  standard(4, share),
  standard(6, contrast),
  standard(4, gapBetweenColumns),
  standard(4, againstReference),
  standard(5, trend),
  standard(6, best),
  standard(3, bestFew),
  standard(5, screening),
  standard(6, bestGroup),
  standard(4, byGroup),
  standard(3, bestOfEach),
  standard(1, bestWindow),
  standard(1, tradeOff),
  standard(3, groupsClaim),
  standard(2, rowsClaim),
  standard(3, boundClaim),
  joining(6, averageByReference),
  joining(3, trendWithReference),
  joining(1, coverage),
  nearMiss(3, untriedCombination),
  nearMiss(2, absentCompound),
  nearMiss(2, emptyCell),
  nearMiss(1, (composer, { tables }) => unrecordedProperty(composer, tables)),
];
