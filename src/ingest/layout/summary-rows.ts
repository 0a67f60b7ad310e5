import { elementWithSymbol } from "../../notation/elements.ts";
import type { Findings } from "../findings.ts";
import { quoted } from "../notes.ts";
import { isBlank, type Row } from "../sources/grid.ts";
import { kindOf, numberIn, type Shape } from "./shape.ts";
import { matchesOf, type Statistic, statisticsOf } from "./statistics.ts";

/** Relative deviations come first, since their names hold those of the plain ones. */
const WORDS: Record<Statistic, string> = {
  relative: String.raw`%? ?r\.?s\.?d\.?|%? ?c\.?v\.?|rel(ative|\.)? ?s\.?d\.?|rel(ative|\.)? ?(st(d|andard)\.? ?)?dev(iation|\.)?|coeff(icient|\.)? of var(iation|\.)?`,
  spread: String.raw`s\.?d\.?|s\.?e\.?m?|st(d|andard)\.? ?(dev(iation|\.)?|err(or)?)?|stdev|stabw|variance|\d\d ?% ?c\.?i\.?|σ`,
  sum: "(grand |sub[- ]?)?totals?|(zwischen)?summe|sum|gesamt|insgesamt|ergebnis|(sous-)?totale?|suma|totaal|Σ|overall|all|[合总総小][计計]|汇总",
  mean: String.raw`(overall |grand )?(mean|average)|avg\.?|ave\.|x̄|ø|mittel(wert)?|durchschnitt|moyenne|promedio|media|平均[值値]?`,
  other: "median|geo(metric )?mean|min(imum)?|max(imum)?|range|count|^n$",
};
/** A pattern for the start of any summary's label. */
export const SUMMARY_WORDS = `(?:${Object.values(WORDS).join("|")})(?![a-z\\d])`;

const within = (words: string): RegExp => new RegExp(`(?<![a-z\\d])(?:${words})(?![a-z\\d])`, "i");
const ANY_WORD = within(Object.values(WORDS).join("|"));
const PATTERNS = Object.entries(WORDS).map(([statistic, words]) => [statistic as Statistic, within(words)] as const);
/** What may stand beside the word in a label that says nothing else. */
const TRIMMINGS = /\b(values?|of|for|all)\b|\((?:%|n ?=.*)\)|\[%\]|± ?[\w.]+|[\s:：%()[\],.*–—_-]/gi;

const DETECTION_LIMIT = /^\s*(LO[DQ]|MDL|(detection|quantification) limit|limit of (detection|quantification))\b/i;

const MOST_REMEMBERED_CELLS = 20_000;
const MOST_GROUPS_BACK = 20;
/** After this many misses in a row, such words are a table's ordinary labels. */
const MOST_MISSES = 50;

/** What a row's label says that it may be. */
export interface Claim {
  label: string;
  /** Absent where the label is blank, or a word among numbers. */
  statistic?: Statistic;
  /** The label without the statistic's name, such as a group's. */
  rest: string;
}

/** Where a row stands. */
export interface Setting {
  isLast: boolean;
  isAfterGap: boolean;
  isAfterSummary: boolean;
  /** Other rows next to it claim to be summaries too. */
  hasCompany: boolean;
}

/** Tells totals, means and deviations from data, by their labels and by working their numbers out again. */
export class Summaries {
  /** The latest rows of data, and where groups start among them. */
  #rows: Row[] = [];
  #starts = [0];
  #isComplete = true;
  #endsGroup = false;
  #misses = 0;
  readonly #proven = new Set<Statistic | undefined>();
  readonly #first: number;
  readonly #labelColumns: number[];
  /** Those, and the column of run numbers in which "mean" may follow 1, 2 and 3. */
  readonly #claimColumns: number[];
  /** A closing row whose label alone has a %, under any name and in any language. */
  readonly #percentRow: number | undefined;

  constructor(
    private readonly shape: Shape,
    private readonly findings: Findings,
  ) {
    this.#first = Math.min(...shape.labelColumns, ...shape.valueColumns);
    this.#labelColumns = [...new Set([this.#first, ...shape.labelColumns])].sort((a, b) => a - b).slice(0, 3);
    this.#claimColumns = [...new Set([...this.#labelColumns, this.#first + 1])];
    const [only, second] = shape.bodySample.filter(({ cells }) =>
      /(?<!\d ?(wt|mol|vol)?\.?)%/.test(cells[this.#first] ?? ""),
    );
    const isClosing = !second && shape.rows.slice(-3).some((row) => row === only);
    this.#percentRow = isClosing && kindOf(only?.cells[this.#first]) === "word" ? only?.number : undefined;
  }

  claimOf(row: Row): Claim | undefined {
    const first = row.cells.find((cell) => !isBlank(cell)) ?? "";
    for (const label of [first, ...this.#claimColumns.map((at) => row.cells[at] ?? "")]) {
      if (label.length > 60 || !ANY_WORD.test(label) || elementWithSymbol(label.trim())) continue;
      // Without their case, Σ and σ are one letter.
      const name = label.replace(/±.*|^overall (?=\w)/i, "").replace("Σ", "sum");
      const [statistic, pattern] = PATTERNS.find(([, words]) => words.test(name)) ?? [];
      if (pattern) return { label, statistic, rest: label.replace(pattern, "").replace(TRIMMINGS, "").toLowerCase() };
    }
    if (row.number === this.#percentRow) return { label: first, statistic: "relative", rest: first };
    if (this.#extendsLabel(row, first) || DETECTION_LIMIT.test(first)) return { label: first, rest: "" };
    const isUnlabelled = this.shape.valueColumns.has(this.#first)
      ? ["blank", "word"].includes(kindOf(row.cells[this.#first]))
      : this.#labelColumns.every((at) => isBlank(row.cells[at]));
    return isUnlabelled || row.isCalculated ? { label: row.cells[this.#first]?.trim() ?? "", rest: "" } : undefined;
  }

  /** Whether a label is the one above with more words, as in "North combined", in a row that lacks the next key. */
  #extendsLabel({ cells }: Row, label: string): boolean {
    if (!isBlank(cells[this.#first + 1]) || !this.shape.labelColumns.has(this.#first)) return false;
    const [name = "", key] = this.#rows.at(-1)?.cells.slice(this.#first, this.#first + 2) ?? [];
    return !isBlank(name) && !isBlank(key) && label !== name && label.includes(name.trim());
  }

  /** Takes note of a row of data, or of a run of rows that went by unread. */
  add(row: Row): void {
    if (this.#endsGroup) this.#starts = [0, ...this.#starts.slice(1).slice(-MOST_GROUPS_BACK), this.#rows.length];
    this.#endsGroup = false;
    if (!row.run && this.#rows.push(row) * row.cells.length < MOST_REMEMBERED_CELLS) return;
    const dropped = row.run ? this.#rows.length : this.#rows.length >> 1;
    this.#rows = this.#rows.slice(dropped);
    this.#starts = [0, ...this.#starts.map((start) => start - dropped).filter((start) => start > 0)];
    this.#isComplete = false;
  }

  endGroup(): void {
    this.#endsGroup = true;
  }

  isSummary(row: Row, claim: Claim, setting: Setting): boolean {
    const isSummary = this.#judge(row, claim, setting);
    if (claim.statistic) this.#misses = isSummary ? 0 : this.#misses + 1;
    return isSummary;
  }

  #judge(row: Row, claim: Claim, setting: Setting): boolean {
    const { shape } = this;
    const { label, statistic, rest } = claim;
    const { isLast, isAfterGap, isAfterSummary, hasCompany } = setting;
    const isFirst = this.#rows.length === 0 && this.#isComplete;
    if (row.isCalculated && !isFirst) return true;
    if (shape.valueColumns.size === 0 || (this.#misses > MOST_MISSES && !isLast)) return false;
    if (!statistic && this.#closesGroup(row, label)) return label !== "" || this.#ask(row, "unlabelled", "summary");
    if (!statistic && this.#extendsLabel(row, label)) return false;
    if (DETECTION_LIMIT.test(label)) {
      const isUnderSamples = this.#rows.every(({ cells }) => /\d\s*$/.test(cells[this.#first] ?? ""));
      return isLast && !isFirst && isUnderSamples && this.#ask(row, label, "summary");
    }
    if (!statistic) return (isLast || isAfterSummary) && this.#isUnlabelledSummary(row, claim, isAfterSummary);

    const last = this.#rows.slice(this.#starts.at(-1));
    const isGroupName = (cell = ""): boolean => cell.replace(TRIMMINGS, "").toLowerCase() === rest;
    const namesGroup = rest !== "" && last.some(({ cells }) => this.#labelColumns.some((at) => isGroupName(cells[at])));
    const isBare = rest === "" || namesGroup;
    if (rest !== "" && !namesGroup && this.#leadsGroup(row, statistic, isGroupName)) return true;
    const groups = isFirst
      ? [shape.rows.filter((other) => other.number > row.number && !this.claimOf(other))]
      : this.#starts.map((start) => this.#rows.slice(start));
    const least = namesGroup || this.#proven.has(statistic) ? 1 : 2;
    const matches = groups.filter((group) => group.length >= least).map((group) => matchesOf(row, group, statistic));
    const addsUp = matches.some(
      ({ checked, exact }) => exact > 0 && (isBare ? exact * 2 >= checked : exact === checked),
    );
    const ask = (likelier: "summary" | "data"): boolean => this.#ask(row, label, likelier);
    if (addsUp && statistic === "other" && !hasCompany && !isAfterGap && !namesGroup) return isBare && ask("data");
    // With no name to go by, one number may fit by chance.
    if (addsUp && row.number === this.#percentRow && matches.every(({ exact }) => exact < 2) && rest === label)
      return ask("summary");
    if (addsUp) this.#proven.add(statistic);
    if (addsUp || isFirst || !isBare) return addsUp;

    const isMisfit = shape.valueColumns.has(row.cells.indexOf(label));
    if (isMisfit || isAfterSummary || (isLast && isAfterGap && statistic !== "other")) return true;
    const others = [...shape.labelColumns].filter((at) => row.cells[at] !== label);
    const hasOwnLabels = others.some((at) => at > row.cells.indexOf(label) && kindOf(row.cells[at]) === "word");
    if (hasOwnLabels || statistic === "other") return false;
    if (
      namesGroup ||
      (statistic === "relative" && !/^cv$/i.test(label.trim())) ||
      /(grand |sub[- ]?)total/i.test(label)
    )
      return true;
    if (!this.#isComplete) return isLast && this.#misses === 0 && ask("summary");
    const isFilled = (at: number): boolean => this.#rows.every(({ cells }) => !isBlank(cells[at]));
    const lacksKey = [0, 1, 2].some((step) => isBlank(row.cells[this.#first + step]) && isFilled(this.#first + step));
    if (lacksKey && this.#rows.length > 1 && this.#misses < 3) return ask("summary");
    const isNear = statistic !== "spread" && matches.some(({ checked, near }) => near > 0 && near * 2 > checked);
    return isNear && this.#misses < 3 && ask(isLast && statistic === "sum" ? "summary" : "data");
  }

  /** Whether a row stands above the group that it names, and is its statistic, as in a pivot table. */
  #leadsGroup(row: Row, statistic: Statistic, isGroupName: (cell?: string) => boolean): boolean {
    const below = this.shape.rows.filter(({ number }) => number > row.number);
    const end = below.findIndex(({ cells }) => !this.#labelColumns.some((at) => isGroupName(cells[at])));
    const { checked, exact } = matchesOf(row, end < 0 ? below : below.slice(0, end), statistic);
    return exact > 0 && exact * 2 >= checked;
  }

  /** Whether a row with no label of its own is the sum or the mean of the rows above it that share one. */
  #closesGroup(row: Row, label: string): boolean {
    const name = this.#rows.at(-1)?.cells[this.#first];
    const isOwn = label === "" ? !this.shape.labelColumns.has(this.#first) : !this.#extendsLabel(row, label);
    if (isOwn || isBlank(name)) return false;
    const group = this.#rows.slice(this.#rows.findLastIndex(({ cells }) => cells[this.#first] !== name) + 1);
    const isWholeTable = group.length === this.#rows.length && row.number === this.shape.rows.at(-1)?.number;
    return group.length > 1 && !isWholeTable && ["sum", "mean"].includes(statisticsOf(row, group) ?? "");
  }

  /** With no word to go by, every number must be the same statistic of its whole column. */
  #isUnlabelledSummary(row: Row, { label }: Claim, isAfterSummary: boolean): boolean {
    if (!this.#isComplete || this.#rows.length < 3) return false;
    const count = row.cells.filter((cell) => numberIn(cell) !== undefined).length;
    const fitting = statisticsOf(row, this.#rows);
    // A deviation is worked out in so many ways that one may fit by chance.
    if (!fitting || (!isAfterSummary && label === "" && fitting !== "sum" && fitting !== "mean")) return false;
    return (
      isAfterSummary ||
      (count > 1 && (fitting !== "mean" || label !== "")) ||
      this.#ask(row, label || "unlabelled", "data")
    );
  }

  #ask(row: Row, label: string, likelier: "summary" | "data"): boolean {
    const readings: ["summary" | "data", string][] = [
      ["summary", "The row is a summary, and is left out"],
      ["data", "The row is data"],
    ];
    const reading = this.findings.choose({
      id: `row:${label.trim()}`,
      why: `Row ${row.number}, ${quoted(...row.cells.slice(0, 20))}, may be a summary of other rows.`,
      readings: likelier === "summary" ? readings : readings.reverse(),
    });
    return reading === "summary";
  }
}
