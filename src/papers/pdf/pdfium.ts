import { readFile } from "node:fs/promises";
import { init, type WrappedPdfiumModule } from "@embedpdf/pdfium";
import { requirePackage } from "../../support/common-js.ts";
import { unreadablePaper } from "../limits.ts";
import type { Box } from "../paper.ts";

export type Library = WrappedPdfiumModule;

/** An open PDF. */
export interface Pdf {
  library: Library;
  handle: number;
  pages: number;
  /** The address of `SCRATCH_BYTES` in which the library returns its results. */
  scratch: number;
}

export const SCRATCH_BYTES = 2048;
const NEEDS_PASSWORD = [4, 5];

let started: Promise<Library> | undefined;

export function pdfLibrary(): Promise<Library> {
  started ??= startLibrary();
  return started;
}

async function startLibrary(): Promise<Library> {
  const wasmBinary = await readFile(requirePackage.resolve("@embedpdf/pdfium/pdfium.wasm"));
  const library = await init({ wasmBinary } as object);
  library.PDFiumExt_Init();
  // The package's wrappers cost more than most calls, and only those that take a string need them.
  const { FPDF_LoadMemDocument, FPDF_GetMetaText } = library;
  return { ...library, ...library.pdfium.wasmExports, FPDF_LoadMemDocument, FPDF_GetMetaText };
}

export function withPdf<T>(library: Library, bytes: Uint8Array, work: (pdf: Pdf) => T): T {
  const { malloc, free } = library.pdfium.wasmExports;
  const [address, scratch] = [malloc(bytes.length), malloc(SCRATCH_BYTES)];
  memoryOf(library).HEAPU8.set(bytes, address);
  const handle = library.FPDF_LoadMemDocument(address, bytes.length, "");
  try {
    if (handle) return work({ library, handle, pages: library.FPDF_GetPageCount(handle), scratch });
    throw unreadablePaper(
      NEEDS_PASSWORD.includes(library.FPDF_GetLastError())
        ? "The PDF is encrypted. Open it with its password, and save a copy without one."
        : "The PDF is damaged or cut short. Download or save it again.",
    );
  } finally {
    library.FPDF_CloseDocument(handle);
    free(address);
    free(scratch);
  }
}

/** The views change when the memory grows, so they are fetched after each call. */
export function memoryOf(library: Library): {
  HEAPU8: Uint8Array;
  HEAP32: Int32Array;
  HEAPF32: Float32Array;
  HEAPF64: Float64Array;
} {
  return library.pdfium as never;
}

/** The single-precision numbers that the last call left in the scratch area. */
export function floats({ library, scratch }: Pdf, count: number): number[] {
  const { HEAPF32 } = memoryOf(library);
  const numbers: number[] = [];
  for (let at = 0; at < count; at++) numbers.push(HEAPF32[scratch / 4 + at] ?? 0);
  return numbers;
}

export function metadata({ library, handle, scratch }: Pdf, key: string): string {
  const length = library.FPDF_GetMetaText(handle, key, scratch, SCRATCH_BYTES);
  return length > 2 && length <= SCRATCH_BYTES ? library.pdfium.UTF16ToString(scratch) : "";
}

/** Runs `work` on a page, counted from 1. Gives nothing for a page that is damaged. */
export function withPage<T>({ library, handle }: Pdf, number: number, work: (page: number) => T): T | undefined {
  const page = library.FPDF_LoadPage(handle, number - 1);
  if (!page) return undefined;
  try {
    return work(page);
  } finally {
    library.FPDF_ClosePage(page);
  }
}

export type Matrix = readonly [a: number, b: number, c: number, d: number, e: number, f: number];

/** From the page's own coordinates to those of the page as it is shown, with y downwards. */
export function shownMatrix(pdf: Pdf, page: number): Matrix {
  pdf.library.FPDF_GetPageBoundingBox(page, pdf.scratch);
  const [left = 0, top = 0, right = 0, bottom = 0] = floats(pdf, 4);
  const byRotation: Matrix[] = [
    [1, 0, 0, -1, -left, top],
    [0, 1, 1, 0, -bottom, -left],
    [-1, 0, 0, 1, right, -bottom],
    [0, -1, -1, 0, top, right],
  ];
  return byRotation[pdf.library.FPDFPage_GetRotation(page) & 3] as Matrix;
}

/** The matrix that applies `inner` and then `outer`. */
export function composed([a, b, c, d, e, f]: Matrix, outer: Matrix): Matrix {
  const [p, q, r, s, t, u] = outer;
  return [a * p + b * r, a * q + b * s, c * p + d * r, c * q + d * s, e * p + f * r + t, e * q + f * s + u];
}

export function applied(matrix: Matrix, x: number, y: number): [x: number, y: number] {
  return [matrix[0] * x + matrix[2] * y + matrix[4], matrix[1] * x + matrix[3] * y + matrix[5]];
}

/** The box around two opposite corners. */
export function appliedToCorners(matrix: Matrix, x0: number, y0: number, x1: number, y1: number): Box {
  const [a, b] = [applied(matrix, x0, y0), applied(matrix, x1, y1)];
  return {
    left: Math.min(a[0], b[0]),
    top: Math.min(a[1], b[1]),
    right: Math.max(a[0], b[0]),
    bottom: Math.max(a[1], b[1]),
  };
}
