import { counted } from "../support/words.ts";
import { needsNoCatalog, type RunManifest } from "./run-format.ts";
import type { RunSummary } from "./summary.ts";

/** What a reader must know before trusting a run's scores. */
export function warningsOf(summary: Omit<RunSummary, "warnings">, { settings, sent }: RunManifest): string[] {
  const { questions, scored, gaps, gold, attempts, damagedLines } = summary;
  const stagesWith = (status: string): number =>
    Object.values(attempts).reduce((sum, counts) => sum + (counts[status] ?? 0), 0);
  const lacking = (gaps.no_data ?? 0) + (gaps.missing_column ?? 0);
  const temperature = settings.parameters.temperature;
  const warnings: [applies: unknown, text: string][] = [
    [
      scored < questions,
      `The run is incomplete: the scores cover ${scored} of ${counted(questions, "question")}. ` +
        "Started again as before, it resumes where it stopped.",
    ],
    [
      stagesWith("too_long"),
      `The run is incomplete: ${counted(stagesWith("too_long"), "stage")} did not fit the model's context and ` +
        "went unscored. Give the server a larger context and resume, or use a smaller catalog.",
    ],
    [
      stagesWith("cut_off"),
      `${counted(stagesWith("cut_off"), "stage")} got no credit because the output limit cut the reply off. ` +
        "Raise --max-output-tokens.",
    ],
    [
      gold.choice === "published" && gold.differ,
      `The records' answers are unsound: the tables give another for ${gold.differ} of the ${gold.recomputed} that ` +
        'were recomputed. Score with --gold recomputed, or see why with "audit".',
    ],
    [
      gold.choice === "recomputed" && gold.trusted,
      `The generated answers of ${counted(gold.trusted, "record")} were not recomputed, and stand as they are. ` +
        "To recompute all, evaluate with --gold recomputed in a new folder.",
    ],
    [
      gold.choice === "published" && gold.empty,
      `The records' answer is empty in ${counted(gold.empty, "question")}, which is usually a fault of the record.`,
    ],
    [
      lacking && !needsNoCatalog(settings.solver),
      `No answer is scored for ${counted(lacking, "record")}: the table has no data for ${gaps.no_data ?? 0}, ` +
        `and lacks a named column for ${gaps.missing_column ?? 0}.`,
    ],
    [
      gaps.unknown_table && !needsNoCatalog(settings.solver),
      `Nothing is scored for ${counted(gaps.unknown_table ?? 0, "record")} whose table is not in the catalog.`,
    ],
    [
      temperature !== undefined && sent.some((parameters) => parameters.temperature !== temperature),
      `The model did not take temperature ${temperature}. The manifest lists what was really sent.`,
    ],
    [
      new Set(sent.map(({ model }) => model)).size > 1 || new Set(sent.map(({ endpoint }) => endpoint)).size > 1,
      "The replies came from more than one model or endpoint. The manifest lists them.",
    ],
    [
      settings.solver === "predictions" && stagesWith("empty"),
      `The predictions have no answer to ${counted(stagesWith("empty"), "question")}, and each counts as wrong.`,
    ],
    [
      settings.parameters.unknownIds,
      `${counted(Number(settings.parameters.unknownIds), "prediction")} had an id that no question has, and went unused.`,
    ],
    [
      settings.parameters.modelSeed !== undefined && sent.some(({ seed }) => seed === undefined),
      "The provider takes no seed, so none was sent.",
    ],
    [damagedLines, `${counted(damagedLines, "line")} of the log could not be read, and went unused.`],
  ];
  return warnings.filter(([applies]) => applies).map(([, text]) => text);
}
