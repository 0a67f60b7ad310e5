import iconv from "iconv-lite";
import { z } from "zod";

const SEPARATOR_NAMES: Record<string, string> = { tab: "\t", "\\t": "\t", space: " ", comma: ",", semicolon: ";" };

const rowNumber = z.number("expected a whole number from 1 up").int().positive();
const names = z.array(z.string());

/** A rectangle on a page of a PDF, in points from its top left corner. */
export const regionSchema = z.object({
  page: rowNumber,
  left: z.number(),
  top: z.number(),
  right: z.number(),
  bottom: z.number(),
});

/** What a person can say about how to read a file. Whatever is left out is detected. */
export const readOptionsSchema = z.object({
  /** A sheet's name, or the number of a sheet or of a table in a document, from 1. */
  sheet: z.string().optional(),
  /** Sheets, or tables of a document, that are not read. */
  leaveOut: names.optional(),
  pages: z.array(rowNumber).min(1).optional(),
  /** Where tables are in a PDF. Each replaces those that are found where it lies. */
  regions: z.array(regionSchema).optional(),
  /** The rows that hold column names, from 1. An empty list means that there is no header. */
  headerRows: z.array(rowNumber).max(10).optional(),
  skipRows: z.array(rowNumber).optional(),
  /** Keeps the rows that look like units, section markers, summaries and footnotes. */
  keepRows: z.boolean().optional(),
  encoding: z
    .string()
    .refine((name): boolean => iconv.encodingExists(name), "expected an encoding such as utf-8, cp1252 or gbk")
    .optional(),
  separator: z
    .string()
    .overwrite((text) => SEPARATOR_NAMES[text] ?? text)
    .regex(/^[^"\r\n]$/, "expected one character, tab or space")
    .optional(),
  decimal: z.enum([".", ","]).optional(),
  dateOrder: z.enum(["dmy", "mdy"]).optional(),
  /** Further cells that mean "missing" in every column, such as -999. */
  missing: names.optional(),
  /** Columns to keep as labels. */
  text: names.optional(),
  /** Columns to read as numbers. */
  number: names.optional(),
  /** Columns whose empty cells repeat the cell above. */
  fillDown: names.optional(),
});

export type ReadOptions = z.infer<typeof readOptionsSchema>;

/** How a table was read, whether detected or given. */
export interface ReadSettings extends Pick<ReadOptions, "sheet" | "headerRows" | "encoding" | "separator"> {
  format: string;
  decimal?: ReadOptions["decimal"];
  dateOrder?: ReadOptions["dateOrder"];
}
