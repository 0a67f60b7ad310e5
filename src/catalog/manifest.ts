import { z } from "zod";
import { CatatqaError } from "../support/errors.ts";
import { parseJson, validate } from "../support/validate.ts";
import { type Table, tableSchema } from "./table.ts";

export const CATALOG_VERSION = 1;

const versionSchema = z.object({ format: z.literal("catatqa-catalog"), version: z.number().int().positive() });
const manifestSchema = z.object({ tables: z.array(tableSchema) });

export function parseManifest(text: string, path: string): Table[] {
  const data = parseJson(text, path);
  const { version } = validate(versionSchema, data, path);
  if (version > CATALOG_VERSION) {
    throw new CatatqaError(
      "newer_format",
      `${path} has format version ${version}, and this catatqa reads up to ${CATALOG_VERSION}. Upgrade catatqa.`,
    );
  }
  return validate(manifestSchema, data, path).tables;
}

export function formatManifest(tables: readonly Table[]): string {
  return `${JSON.stringify({ format: "catatqa-catalog", version: CATALOG_VERSION, tables }, null, 1)}\n`;
}
