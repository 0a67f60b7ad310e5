import type { Catalog } from "../../catalog/catalog.ts";
import { CatatqaError } from "../../support/errors.ts";
import { seededRandom } from "../../support/random.ts";
import { tablesWithData } from "../chosen-tables.ts";
import type { Generated, GenerateOptions } from "../generation.ts";
import { hardQuestions } from "../hard/hard.ts";
import { paraphrased } from "../hard/paraphrase.ts";
import { withCommonKeys } from "../record-keys.ts";
import { paperQuestions } from "./paper-profile.ts";
import { assignSplits, checkSplits } from "./splits.ts";

export const MOST_PER_TYPE = 100_000;

/** Builds a benchmark from the catalog's tables. The same tables, templates and options give the same records. */
export async function generate(catalog: Catalog, options: GenerateOptions = {}): Promise<Generated> {
  const { seed = 1, perType = 100, extras = {}, splits, profile = "paper", splitBy, variant } = options;
  for (const count of [perType, ...Object.values(extras)]) {
    if (count === undefined || (Number.isInteger(count) && count >= 0 && count <= MOST_PER_TYPE)) continue;
    throw new CatatqaError("usage", `Ask for a whole number of questions from 0 to ${MOST_PER_TYPE}, not ${count}.`);
  }
  if (splits) checkSplits(splits);
  if (splitBy && !splits)
    throw new CatatqaError("usage", "--split-by needs the splits. Add --splits train=80,test=20.");
  if (profile === "hard" && options.approvedOnly)
    throw new CatatqaError("usage", "The hard profile uses no templates. Drop --approved-only.");
  if (profile !== "hard" && options.paraphrase)
    throw new CatatqaError("usage", "A model paraphrases only hard questions. Add --profile hard.");
  const tables = seededRandom(seed, "tables").shuffle(tablesWithData(catalog, options.tables));

  const made = await (profile === "hard" ? hardQuestions : paperQuestions)(catalog, tables, {
    ...options,
    seed,
    perType,
  });
  const shuffled = seededRandom(seed, "order").shuffle(made.records);
  const worded = options.paraphrase ? await paraphrased(catalog, shuffled, options.paraphrase, options) : shuffled;
  const sides = splits && assignSplits(worded, splits, seed, splitBy);
  return {
    tableShortfalls: [],
    skippedTemplates: [],
    ...made,
    records: withCommonKeys(
      catalog,
      sides ? worded.map((record, at) => ({ ...record, split: sides[at] })) : worded,
      variant,
    ),
    seed,
    settings: {
      profile,
      perType,
      tables: options.tables,
      approvedOnly: options.approvedOnly,
      extras,
      splits,
      splitBy,
      variant,
      paraphrasedBy: options.paraphrase?.name,
    },
  };
}
