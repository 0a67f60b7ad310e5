import { z } from "zod";
import type { Catalog } from "../catalog/catalog.ts";
import type { Table } from "../catalog/table.ts";
import { readJson } from "../support/files.ts";

const parametersSchema = z.object({
  tabular_parameters: z.array(
    z.object({
      "tabular name": z.string(),
      "tabular description": z.string().optional(),
      "field description": z.string().default(""),
      domain: z.string().optional(),
    }),
  ),
});

/** Annotates tables from a `parameters.json`, and gives their names. An entry with no file is a table without data. */
export async function applyParameters(catalog: Catalog, file: string): Promise<string[]> {
  const entries = (await readJson(file, parametersSchema)).tabular_parameters;
  await catalog.change((stored) => {
    const tables = new Map(stored.map((table) => [table.name, table]));
    for (const entry of entries) {
      const name = entry["tabular name"];
      const items = [...entry["field description"].matchAll(/^\d+\.\[(.*?)\] - \[(.*)\]$/gm)];
      const meanings = new Map(items.map(([, column = "", meaning]) => [column.trim(), meaning || undefined]));
      const annotation = {
        description: entry["tabular description"],
        field: entry.domain,
        origin: "imported",
      } as const;
      const table: Table = tables.get(name) ?? {
        name,
        rows: 0,
        notes: [],
        annotation,
        columns: [...meanings.keys()].map((column) => ({
          name: column,
          type: "unknown",
          annotation: { origin: "imported" },
        })),
      };
      const columns = table.columns.map((column) => ({
        ...column,
        annotation: { ...column.annotation, meaning: meanings.get(column.name), origin: "imported" as const },
      }));
      tables.set(name, { ...table, annotation, columns });
    }
    return [...tables.values()];
  });
  return entries.map((entry) => entry["tabular name"]);
}
