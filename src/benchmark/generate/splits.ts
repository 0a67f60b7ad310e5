import { planTables } from "../../plan/parts.ts";
import type { Plan } from "../../plan/plan.ts";
import { CatatqaError } from "../../support/errors.ts";
import { seededRandom } from "../../support/random.ts";
import { counted } from "../../support/words.ts";
import type { GenerateOptions, Splits } from "../generation.ts";
import type { RecordJson } from "../layout.ts";

/** Reads `train=80,test=20`. */
export function parseSplits(text: string): Splits {
  const pairs = text.split(",").map((part): [string, number] => {
    const [name = "", share] = part.split("=").map((piece) => piece.trim());
    return [name, Number(share)];
  });
  const splits = Object.fromEntries(pairs);
  checkSplits(splits, pairs.length);
  return splits;
}

export function checkSplits(splits: Splits, count = Object.keys(splits).length): void {
  const valid = Object.entries(splits).filter(
    ([name, share]) => /^[a-z][a-z\d_]{0,40}$/.test(name) && name !== "all" && share > 0 && Number.isFinite(share),
  );
  if (count === 0 || valid.length < count) {
    throw new CatatqaError("usage", "Give each split its own lower-case name and a share, as in train=80,test=20.");
  }
}

/** The split of each record. All that share a template, or a table, go to one side, and each type and level is divided alike. */
export function assignSplits(
  records: readonly RecordJson[],
  splits: Splits,
  seed: number,
  by: GenerateOptions["splitBy"] = "template",
): string[] {
  const keys = by === "table" ? tableGroupsOf(records) : records.map(wordingOf);
  const groups = new Map<string, { stratum: string; size: number; split?: string }>();
  for (const [at, key] of keys.entries()) {
    const group = groups.get(key) ?? {
      stratum: by === "table" ? "" : `${records[at]?.tool} ${records[at]?.level}`,
      size: 0,
    };
    group.size++;
    groups.set(key, group);
  }
  const names = Object.keys(splits);
  if (by === "table" && groups.size > 0 && groups.size < names.length) {
    const have = `the questions are on ${counted(groups.size, "table")}, counting joined ones as one`;
    throw new CatatqaError(
      "usage",
      `${names.length} splits by table need as many tables, and ${have}. Add tables, or split by template.`,
    );
  }
  const sizes = new Map<string, number>();
  const sizeOf = (key: string): number => sizes.get(key) ?? 0;
  const shuffled = seededRandom(seed, "splits").shuffle([...groups.values()]);
  // Tables are few and unequal, so the large go first, and the last ones to any split that is still empty.
  if (by === "table") shuffled.sort((a, b) => b.size - a.size);
  for (const [at, group] of shuffled.entries()) {
    const fullness = (name: string): number =>
      (sizeOf(`${group.stratum} ${name}`) + group.size / 2 + sizeOf(name) / 8) / (splits[name] ?? 1);
    const empty = names.filter((name) => sizeOf(name) === 0);
    const split = (empty.length >= shuffled.length - at ? empty : names).reduce((best, name) =>
      fullness(name) < fullness(best) ? name : best,
    );
    for (const key of [split, `${group.stratum} ${split}`]) sizes.set(key, sizeOf(key) + group.size);
    group.split = split;
  }
  return keys.map((key) => groups.get(key)?.split ?? "");
}

/** Two tables may have the same template but for the words that say which is meant. */
function wordingOf({ refer_template: wording = "" }: RecordJson): string {
  return wording.replace(/^In the table (?:".*?"|of .*?)[,:] /, "").toLowerCase();
}

/** For each record, one name for all the tables that questions join to its own. */
function tableGroupsOf(records: readonly RecordJson[]): string[] {
  const parents = new Map<string, string>();
  const rootOf = (table: string): string => (parents.has(table) ? rootOf(parents.get(table) as string) : table);
  for (const { plan, refer_dataset: own } of records) {
    for (const other of plan ? planTables(plan as Plan) : [])
      if (rootOf(other) !== rootOf(own)) parents.set(rootOf(other), rootOf(own));
  }
  return records.map(({ refer_dataset: table }) => rootOf(table));
}
