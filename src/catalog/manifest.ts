import { crc32 } from "node:zlib";
import { z } from "zod";
import { CatatqaError } from "../support/errors.ts";
import { jsonOrNothing, validate } from "../support/validate.ts";
import { type Seal, sealSchema } from "./seal.ts";
import { type Table, tableSchema } from "./table.ts";

const CATALOG_VERSION = 1;

export interface Manifest {
  tables: readonly Table[];
  /** The seal of each stored file, by its name within the catalog. */
  files: Record<string, Seal>;
}

const envelopeSchema = z.object({
  format: z.literal("catatqa-catalog"),
  version: z.number().int().positive(),
  checksum: z.number().optional(),
  tables: z.unknown().optional(),
  files: z.unknown().optional(),
});
const manifestSchema = z.object({ tables: z.array(tableSchema), files: z.record(z.string(), sealSchema).default({}) });

export function damagedManifest(path: string, problem: string): CatatqaError {
  return new CatatqaError("damaged", `${path} is damaged: ${problem}. Run "catatqa doctor" to restore it.`);
}

export function parseManifest(text: string, path: string): Manifest {
  const envelope = envelopeSchema.safeParse(jsonOrNothing(text));
  if (!envelope.success) throw damagedManifest(path, "it is not valid JSON of a catalog");
  const { version, checksum, tables, files } = envelope.data;
  if (version > CATALOG_VERSION) {
    throw new CatatqaError(
      "newer_format",
      `${path} has format version ${version}, and this catatqa reads up to ${CATALOG_VERSION}. Upgrade catatqa.`,
    );
  }
  if (checksum !== undefined && checksum !== checksumOf(tables, files)) {
    throw damagedManifest(
      path,
      'it does not match its checksum (after an edit of your own, delete the "checksum" line)',
    );
  }
  // What still matches its checksum was validated when it was written, and doing so again slows every start.
  if (checksum !== undefined && version === CATALOG_VERSION) return { tables, files } as Manifest;
  return validate(manifestSchema, { tables, files }, path);
}

/** Refuses a manifest that could not be read back. The same content always gives the same text. */
export function formatManifest(manifest: Manifest): string {
  const { tables, files } = validate(manifestSchema, manifest, "The changed catalog");
  const head = { format: "catatqa-catalog", version: CATALOG_VERSION, checksum: checksumOf(tables, files) };
  return `${JSON.stringify({ ...head, tables, files }, null, 1)}\n`;
}

/** Covers the content and not its spacing, so that changed line ends are no damage. */
function checksumOf(tables: unknown, files: unknown): number {
  return crc32(JSON.stringify([tables, files]));
}
