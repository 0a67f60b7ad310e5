import { stat } from "node:fs/promises";
import { type Paper, type PaperTable, sheetNames } from "../papers/paper.ts";
import { unknownName } from "../support/errors.ts";
import { explainFileError } from "../support/files.ts";
import { unreadable } from "./limits.ts";
import { type DocumentSource, openDocument } from "./sources/documents.ts";
import { formatOf, isDocument } from "./sources/open.ts";

export interface Extraction extends Paper {
  /** `sheet` is the name that `--sheet` takes. */
  tables: (PaperTable & { sheet: string })[];
}

/** The grids of a document as found, before headers are joined and cells are typed. */
export async function extractTables(
  path: string,
  options: DocumentSource["options"] = {},
  onRead?: (share: number) => void,
): Promise<Extraction> {
  const stats = await stat(path).catch((error) => Promise.reject(explainFileError(error, path)));
  const format = stats.isFile() ? await formatOf(path) : undefined;
  if (!format || !isDocument(format)) {
    throw unreadable("It is not a PDF, JATS, LaTeX, Word or HTML file. To see how it is read, use add --dry-run.");
  }
  const { notes: _, encoding: __, ...paper } = await openDocument(format, { path, options, onRead });
  const names = sheetNames(paper);
  const tables = paper.tables.map((table, at) => ({ sheet: names[at] ?? "", ...table }));
  const { sheet } = options;
  if (sheet === undefined) return { ...paper, tables };
  const chosen = tables.find((table) => table.sheet === sheet);
  if (chosen) return { ...paper, tables: [chosen] };
  throw unknownName("sheet", sheet, names);
}
