import type { Problem } from "../../src/support/errors.ts";

export const OPTION_LABELS = {
  name: "Table name",
  sheet: "Sheet",
  pages: "Pages",
  regions: "Add a region",
  headerRows: "Header rows",
  skipRows: "Skip rows",
  missing: "Missing marks",
  encoding: "Encoding",
  separator: "Separator",
  decimal: "Decimal mark",
  dateOrder: "Dates",
  text: "read as text",
  number: "read as numbers",
  fillDown: "fill down",
  keepRows: "Keep rows",
};

const LABELS = new Map(
  Object.entries({
    ...OPTION_LABELS,
    meaning: "Meaning",
    unit: "Unit",
    aliases: "Aliases",
    description: "Description",
    field: "Research field",
    source: "Source",
    licence: "Licence",
    question: "Question",
    definition: "Definition",
  }),
);

/** What is wrong with a request, with the label of its control for the place in the request. */
export function atItsControl({ place, message }: Problem): string {
  const key = place.split(".").findLast((part) => !/^\d+$/.test(part)) ?? "";
  const label = key === "missing" && !place.startsWith("options.") ? "Means missing" : LABELS.get(key);
  return label ? `“${label}” cannot be used: ${message}.` : message;
}
