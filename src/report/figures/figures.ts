import { LEVELS, QUESTION_TYPES, TYPE_NAMES } from "../../benchmark/record.ts";
import type { ReportRun } from "../runs.ts";
import { inWords } from "../words.ts";
import { drawAlluvial } from "./alluvial.ts";
import { drawConfusion } from "./confusion.ts";
import type { Drawing } from "./drawing.ts";
import { drawCost, drawGroups, type Group } from "./intervals.ts";
import { drawLosses } from "./losses.ts";

export interface ReportFigure {
  /** Its file name in exports. */
  id: string;
  title: string;
  caption: string;
  drawing: Drawing;
  /** Shared by the figures that are drawn once for each run, which the page sets side by side. */
  series?: string;
}

const MOST_FIELDS = 14;
const LINES = "Lines are 95% intervals, clustered by template.";

/** Every figure that these runs have data for. */
export function reportFigures(runs: readonly ReportRun[]): ReportFigure[] {
  const allFields = fieldsBySize(runs);
  const fields = allFields.slice(0, MOST_FIELDS);
  const omitted = allFields.length > MOST_FIELDS ? ` Only the ${MOST_FIELDS} largest fields are shown.` : "";
  const byField = fields.map(
    (name): Group => ({ name, scoreIn: (run) => run.summary.scores.byField[name]?.table_acc }),
  );
  const byLevel = LEVELS.map(
    (level): Group => ({ name: inWords(level), scoreIn: (run) => run.summary.scores.byLevel[level]?.condition_acc }),
  );
  const byType = QUESTION_TYPES.map(
    (type): Group => ({ name: TYPE_NAMES[type], scoreIn: (run) => run.summary.scores.byType[type]?.condition_acc }),
  );
  const figures: (Omit<ReportFigure, "drawing"> & { drawing?: Drawing })[] = [
    {
      id: "answers-lost",
      title: "Where answers are lost",
      caption: "Each wrong answer is put down to the first stage of its own chain that left the gold plan.",
      drawing: drawLosses(runs),
    },
    {
      id: "accuracy-by-tokens",
      title: "Accuracy against tokens",
      caption: `Over the questions whose answer was scored, with the tokens of every stage measured. ${LINES}`,
      drawing: drawCost(runs),
    },
    {
      id: "condition-accuracy-by-level",
      title: "Condition accuracy by level",
      caption: `After the paper's Figure 4b. ${LINES}`,
      drawing: drawGroups(runs, byLevel, "Condition accuracy"),
    },
    {
      id: "condition-accuracy-by-type",
      title: "Condition accuracy by question type",
      caption: `After the paper's Figure 4c. ${LINES}`,
      drawing: drawGroups(runs, byType, "Condition accuracy"),
    },
    {
      id: "table-accuracy-by-field",
      title: "Table accuracy by research field",
      caption: `After the paper's Figure 4a. ${LINES}${omitted}`,
      drawing: drawGroups(runs, byField, "Table accuracy"),
    },
    ...runs.map((run) => ({
      id: `fields-alluvial-${run.place + 1}`,
      title: `From gold field to chosen field: ${run.name}`,
      caption: "After the paper's Figure 6. A wrong table of the right field stays in its band.",
      series: "alluvial",
      drawing: drawAlluvial(run, fields),
    })),
    ...runs.map((run) => ({
      id: `tool-confusion-${run.place + 1}`,
      title: `Tool confusion: ${run.name}`,
      caption: "After the paper's Figure 5. A cell gives its share of the row, and its count.",
      series: "confusion",
      drawing: drawConfusion(run),
    })),
  ];
  return figures.filter((figure): figure is ReportFigure => figure.drawing !== undefined);
}

/** The gold fields, the largest first, and then those that were only chosen. */
function fieldsBySize(runs: readonly ReportRun[]): string[] {
  const sizes = new Map<string, number>();
  for (const [gold, counts] of runs.flatMap(({ summary }) => Object.entries(summary.fieldConfusion))) {
    for (const [chosen, count = 0] of Object.entries(counts)) {
      sizes.set(gold, (sizes.get(gold) ?? 0) + count);
      if (chosen !== "none" && !sizes.has(chosen)) sizes.set(chosen, 0);
    }
  }
  return [...sizes].sort(([, a], [, b]) => b - a).map(([name]) => name);
}
