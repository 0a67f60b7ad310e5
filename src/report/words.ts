import type { FailedStage } from "../evaluate/metrics.ts";

export const LOSS_NAMES: Record<FailedStage, string> = {
  table: "Table",
  columns: "Columns",
  conditions: "Conditions",
  tool: "Tool",
  execution: "Execution",
  answer: "Answer only",
  gold: "Gold differs",
};

/** `cut_off` as "Cut off". */
export function inWords(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}
