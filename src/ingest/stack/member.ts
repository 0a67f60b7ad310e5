import type { Column, StackedFile } from "../../catalog/table.ts";
import type { ReadOptions } from "../options.ts";
import type { Settings } from "./settings.ts";
import type { Shape } from "./shape.ts";

/** Typed rows that wait to be merged: those of one table, of many files that are alike, or of the stored stack. */
export interface Content {
  shape: Shape;
  /** Wholly empty columns of the shape are absent. */
  columns: Column[];
  source:
    | { kind: "table" | "stored"; path: string }
    | { kind: "lines"; path: string; separator: string; decimal?: string };
  /** The columns that looked like text, and were read as numbers because other files have those. */
  forced?: string[];
  /** As a stack's. */
  stride: number;
  rowBytes: number;
}

/** One table of one file. */
export interface Member {
  sheet?: string;
  settings: Settings;
  content: Content;
  /** Its place among the members of its content, from 0. */
  slot: number;
  lastRow: number;
  /** How much it counts towards the shape of the stack. A block of settings counts for nothing. */
  weight: number;
}

/** A file as it was read. */
export interface ReadFile extends Omit<StackedFile, "parts"> {
  members: Member[];
  /** Its first rows of words, any of which could be a header. */
  rowsOfNames?: { number: number; signature: string }[];
  /** The options that it was read with, where the other files gave it some. */
  options?: ReadOptions;
  /** It could not be read at all. */
  isUnreadable?: boolean;
}

/** More than the rows of any file. */
export const WIDE_STRIDE = 2 ** 32;
