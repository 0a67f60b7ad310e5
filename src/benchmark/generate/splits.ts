import { CatatqaError } from "../../support/errors.ts";
import { seededRandom } from "../../support/random.ts";
import type { Splits } from "../generation.ts";
import { templateLevel } from "../templates/template.ts";
import type { Question } from "../templates/template-filler.ts";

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

/** The split of each question. All that share a template go to one side, and each type and level is divided alike. */
export function assignSplits(questions: readonly Question[], splits: Splits, seed: number): string[] {
  const groups = new Map<string, { stratum: string; size: number; split?: string }>();
  // By wording, since two tables or kinds of question may have the same.
  const keyOf = ({ template }: Question): string => template.text.replace(/\{(\\.|[^\\{}])*\}/g, "{}");
  for (const question of questions) {
    const { template } = question;
    const group = groups.get(keyOf(question)) ?? { stratum: `${template.tool} ${templateLevel(template)}`, size: 0 };
    group.size++;
    groups.set(keyOf(question), group);
  }
  const sizes = new Map<string, number>();
  const sizeOf = (key: string): number => sizes.get(key) ?? 0;
  for (const group of seededRandom(seed, "splits").shuffle([...groups.values()])) {
    const fullness = (name: string): number =>
      (sizeOf(`${group.stratum} ${name}`) + group.size / 2 + sizeOf(name) / 8) / (splits[name] ?? 1);
    const split = Object.keys(splits).reduce((best, name) => (fullness(name) < fullness(best) ? name : best));
    for (const key of [split, `${group.stratum} ${split}`]) sizes.set(key, sizeOf(key) + group.size);
    group.split = split;
  }
  return questions.map((question) => groups.get(keyOf(question))?.split ?? "");
}
