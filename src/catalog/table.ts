import { z } from "zod";
import { unknownName } from "../support/errors.ts";

/** Who wrote an entry of an annotation. A redraft never overwrites a reviewed one. */
export const originSchema = z.enum(["inferred", "model", "imported", "reviewed"]);

/** What a column's cells name. `id` labels a row, and `reference` cites a source other than by DOI. */
export const holdsSchema = z.enum(["element_symbol", "atomic_number", "formula", "doi", "id", "reference"]);

const authorship = {
  /** The most trusted origin among the entries. */
  origin: originSchema,
  /** The origin of each entry that is not `inferred`. Without it, all have `origin`. */
  origins: z.record(z.string(), originSchema).optional(),
};

export const columnAnnotationSchema = z.object({
  meaning: z.string().optional(),
  unit: z.string().optional(),
  aliases: z.array(z.string()).optional(),
  holds: holdsSchema.optional(),
  /** Values that a person has said mean "missing" here, such as 0. */
  missing: z.array(z.string()).optional(),
  /** The unit that the file stated when somebody else gave or approved one. */
  statedUnit: z.string().optional(),
  ...authorship,
});

export const tableAnnotationSchema = z.object({
  description: z.string().optional(),
  /** The research field. */
  field: z.string().optional(),
  source: z.string().optional(),
  licence: z.string().optional(),
  ...authorship,
});

const profileSchema = z.object({
  missing: z.number(),
  /** Distinct values. An estimate in large tables. */
  distinct: z.number(),
  /** Cells such as `<0.1`, and words among numbers. */
  limits: z.number().optional(),
  min: z.union([z.number(), z.string()]).optional(),
  max: z.union([z.number(), z.string()]).optional(),
  isInteger: z.boolean().optional(),
  /** The length of the longest text. */
  longest: z.number().optional(),
  /** A few of the commonest values, commonest first. */
  examples: z.array(z.union([z.number(), z.string()])),
});

/** The physical columns behind one column. */
const storedSchema = z.object({
  /** What is compared, null where missing: a double, text as `cleanText` leaves it, or a date as ISO text. */
  value: z.string(),
  /** The cell as typed. */
  text: z.string().optional(),
  /** For `<0.1`: the sign (`<`, `<=`, `>` or `>=`) and the bound. Its `value` is null. See `WORD_SIGN` and `RANGE_SIGN`. */
  limit: z.object({ sign: z.string(), bound: z.string(), upper: z.string().optional() }).optional(),
  uncertainty: z.string().optional(),
  /** Where times have several offsets: each in UTC, which gives their order. `value` is the time as it was written. */
  instant: z.string().optional(),
  /** The numbers had passed through single precision, and were stored without its noise of at most this part of each. */
  noise: z.number().optional(),
  /** In a stack: the other units that cells were typed in. The `text` of such a cell ends with its unit. */
  typedUnits: z.array(z.string()).optional(),
});

/** A column of a table in a Trino cluster, as it was when the table was added. */
const remoteSchema = z.object({
  name: z.string(),
  /** Its Trino type. */
  type: z.string(),
  /** Whether its text was all as `cleanText` leaves it, so that the cluster can compare it as it is. */
  isClean: z.boolean(),
  /** Whether the value index has all its values. The others are looked for in the cluster. */
  isIndexed: z.boolean(),
  /** Whether some value has a space, and whether every value has a digit. These rule out most look-ups. */
  hasSpaces: z.boolean().optional(),
  needsDigit: z.boolean().optional(),
});

const columnSchema = z.object({
  /** Unique in its table, though two may differ by case alone. */
  name: z.string(),
  /** `unknown` in a table without data. */
  type: z.enum(["number", "text", "date", "unknown"]),
  annotation: columnAnnotationSchema,
  /** Of a derived column. */
  formula: z.string().optional(),
  profile: profileSchema.optional(),
  stored: storedSchema.optional(),
  remote: remoteSchema.optional(),
});

const hashSchema = z.string().regex(/^[0-9a-f]+$/);

/** A second way to read a table's file, which nothing in the file rules out. */
export const doubtSchema = z.object({
  /** Unique in its table, and the same for the same doubt in a later version of the file. */
  id: z.string(),
  why: z.string(),
  /** The columns that it touches. Absent where it touches whole rows. */
  columns: z.array(z.string()).optional(),
  /** The stored reading, and then the other, unless the truth is unknown. */
  readings: z.array(z.object({ name: z.string(), text: z.string() })),
});

const contentSchema = z.object({
  kind: z.literal("parquet"),
  /** Names the Parquet file and the value index. It depends on the cells, not on the machine or the time. */
  hash: hashSchema,
  /** The file that was added, without its folder, and the sheet in it. */
  file: z.string(),
  sheet: z.string().optional(),
});

/** A table's place in a paper. */
const paperSchema = z.object({
  /** Its number as printed. */
  label: z.string().optional(),
  /** The source row at which each of its pages starts. */
  pages: z.array(z.object({ row: z.number(), page: z.number() })).optional(),
  /** Each with the source rows and the columns that it marks. One without them marks the whole table. */
  footnotes: z.array(
    z.object({
      mark: z.string(),
      text: z.string(),
      rows: z.array(z.number()).optional(),
      columns: z.array(z.string()).optional(),
    }),
  ),
});

/** What the rows held that read options name by number: a digest of the skipped ones, and the header's cells. */
const numberedRowsSchema = z.object({
  skipped: z.string().optional(),
  header: z.array(z.array(z.string())).optional(),
});

/** A source file as it was when it was read. While its size and time stay, it need not be read to know that it is the same. */
const seenSchema = z.object({ size: z.number(), modified: z.number(), checksum: hashSchema });

const stackedFileSchema = seenSchema.extend({
  /** Its path from the table's `path`. */
  file: z.string(),
  /** The tables that it gave. Their `settings` are those that differ from the stack's, with "" for one that it lacks. */
  parts: z.array(z.object({ sheet: z.string().optional(), settings: z.record(z.string(), z.string()) })),
  /** Why it, or a part of it, is not in the table. */
  leftOut: z.array(z.string()).optional(),
  /** A later version of it that did not fit, so that the table kept the rows of this one. */
  refused: seenSchema.extend({ reason: z.string() }).optional(),
  /** Its separator, and the decimal mark and the order of dates that its cells prove. */
  conventions: z.record(z.string(), z.string().optional()).optional(),
  notes: z.array(z.string()).optional(),
  doubts: z.array(doubtSchema).optional(),
});

/** The files behind a table that was stacked from several. */
const stackSchema = z.object({
  /** The folders and files that were added, from the table's `path`. */
  roots: z.array(z.string()),
  pattern: z.string().optional(),
  /** A row's stored number is its own in its file, plus this for each part before its own. */
  stride: z.number(),
  /** The columns that every file has, each with what tells it in a file's header. */
  shape: z.array(z.object({ key: z.string(), name: z.string(), unit: z.string().optional() })),
  /** The settings above the header of the first file. */
  settings: z.record(z.string(), z.string()),
  files: z.array(stackedFileSchema),
  /** By the id of each doubt, the kind of file that a choice under that id holds for. */
  firstKinds: z.record(z.string(), z.string()).optional(),
});

const parquetSchema = contentSchema.extend({
  /** Where the file was when it was added. */
  path: z.string().optional(),
  seen: seenSchema.optional(),
  stack: stackSchema.optional(),
  /** The name that the file's tables are named after, and this one's place among those of its sheet, from 1. */
  stem: z.string().optional(),
  part: z.number().optional(),
  paper: paperSchema.optional(),
  /** The read options that were given. */
  options: z.record(z.string(), z.unknown()).optional(),
  numberedRows: numberedRowsSchema.optional(),
  /** The reading that a person chose, by the id of each doubt. */
  settled: z.record(z.string(), z.string()).optional(),
  /** Names the copy of the file, which is kept while the table has doubts. */
  source: hashSchema.optional(),
});

/** A table that stays in a Trino cluster. It has a value index but no Parquet file, and no `stored` columns. */
const trinoSchema = contentSchema.extend({
  kind: z.literal("trino"),
  /** The `trino://` address that was added. */
  file: z.string(),
  /** The coordinator, such as `https://trino.example.org:8443`. */
  server: z.url({ protocol: /^https?$/ }),
  path: z.tuple([z.string(), z.string(), z.string()]),
});

/** A column that is made from others, whenever its table is read. */
const derivationSchema = z.object({
  name: z.string(),
  formula: z.string(),
  /** The unit that was asked for. */
  unit: z.string().optional(),
  /** The columns that it uses, and what was said of them when it was worked out. */
  inputs: z.array(z.string()),
  basis: z.string(),
});

export const tableSchema = z.object({
  name: z.string(),
  rows: z.number(),
  columns: z.array(columnSchema),
  annotation: tableAnnotationSchema,
  /** The reviewed annotations of columns that the file no longer has, kept for their return. */
  absentColumns: z.array(z.object({ name: z.string(), annotation: columnAnnotationSchema })).optional(),
  /** The annotation file that was applied last, and marks of the edits that it made. */
  applied: z.object({ file: z.string(), edits: z.array(z.string()) }).optional(),
  derived: z.array(derivationSchema).optional(),
  /** How the file was read, and what was set aside. */
  notes: z.array(z.string()),
  /** `other` is the table as the other reading gives it. */
  doubts: z
    .array(
      doubtSchema.extend({
        other: z.object({ hash: hashSchema, rows: z.number(), columns: z.array(columnSchema) }).optional(),
      }),
    )
    .optional(),
  /** Absent in a table that is known only by its annotations. */
  data: z.discriminatedUnion("kind", [parquetSchema, trinoSchema]).optional(),
});

export type Origin = z.infer<typeof originSchema>;
export type Holds = z.infer<typeof holdsSchema>;
export type ColumnAnnotation = z.infer<typeof columnAnnotationSchema>;
export type TableAnnotation = z.infer<typeof tableAnnotationSchema>;
export type Profile = z.infer<typeof profileSchema>;
export type Column = z.infer<typeof columnSchema>;
export type RemoteColumn = z.infer<typeof remoteSchema>;
export type RemoteData = z.infer<typeof trinoSchema>;
export type ParquetData = z.infer<typeof parquetSchema>;
export type Derivation = z.infer<typeof derivationSchema>;
export type Seen = z.infer<typeof seenSchema>;
export type Stack = z.infer<typeof stackSchema>;
export type StackedFile = z.infer<typeof stackedFileSchema>;
export type NumberedRows = z.infer<typeof numberedRowsSchema>;
export type PaperOrigin = z.infer<typeof paperSchema>;
export type Table = z.infer<typeof tableSchema>;
export type Doubt = z.infer<typeof doubtSchema>;
export type StoredDoubt = NonNullable<Table["doubts"]>[number];

/** The Parquet column that holds each row's number in its source file, counted from 1. */
export const SOURCE_ROW = "source_row";

/** A word among numbers, such as "trace", is stored as a limit with this sign and no bound. It settles no comparison. */
export const WORD_SIGN = "?";

/** A range such as `120-122` is stored as a limit with this sign, from `bound` to `upper`, ends included. */
export const RANGE_SIGN = "..";

export function columnOf(table: Table, name: string): Column {
  const column = table.columns.find((one) => one.name === name);
  if (column) return column;
  const known = table.columns.map((one) => one.name);
  throw unknownName("column", name, known, ` in table "${table.name}"`);
}
