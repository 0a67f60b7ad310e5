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

/** Text that is safe between tags and in a quoted attribute, in HTML and XML. */
export function escaped(text: string): string {
  return withoutControls(text).replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);
}

/** XML has no way to write these characters, and TeX obeys some. */
export function withoutControls(text: string): string {
  return text.replace(/(?![\n\t])[\p{Cc}\p{Cs}\ufffe\uffff]/gu, "\ufffd");
}
