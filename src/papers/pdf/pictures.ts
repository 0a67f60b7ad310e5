import { unreadablePaper } from "../limits.ts";
import type { Box, PagePicture } from "../paper.ts";
import { heightOf, widthOf } from "./geometry.ts";
import { memoryOf, type Pdf, pdfLibrary, withPage, withPdf } from "./pdfium.ts";

const [OPAQUE_WHITE, AS_RGBA] = [0xffffffff, 0x10];

/** Draws a part of a page, stretched to `width` by `height`, and lends `work` the address of its RGBA pixels. */
export function withPixels<T>(
  pdf: Pdf,
  page: number,
  part: Box,
  width: number,
  height: number,
  work: (address: number) => T,
): T {
  const { library, scratch } = pdf;
  const bitmap = library.FPDFBitmap_Create(width, height, 1);
  try {
    library.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, OPAQUE_WHITE);
    const [x, y] = [width / widthOf(part), height / heightOf(part)];
    memoryOf(library).HEAPF32.set([x, 0, 0, y, -part.left * x, -part.top * y, 0, 0, width, height], scratch / 4);
    library.FPDF_RenderPageBitmapWithMatrix(bitmap, page, scratch, scratch + 24, AS_RGBA);
    return work(library.FPDFBitmap_GetBuffer(bitmap));
  } finally {
    library.FPDFBitmap_Destroy(bitmap);
  }
}

const LONGEST_SIDE = 1600;

export async function pagePicture(bytes: Uint8Array, number: number): Promise<PagePicture> {
  return withPdf(await pdfLibrary(), bytes, (pdf) => pictureIn(pdf, number));
}

function pictureIn(pdf: Pdf, number: number): PagePicture {
  const { library, scratch } = pdf;
  const picture = withPage(pdf, number, (page) => {
    const [width, height] = [library.FPDF_GetPageWidthF(page), library.FPDF_GetPageHeightF(page)];
    const [across, down] = [width, height].map((side) =>
      Math.ceil((LONGEST_SIDE * side) / Math.max(width, height)),
    ) as [number, number];
    return withPixels(pdf, page, { left: 0, top: 0, right: width, bottom: height }, across, down, (pixels) => {
      const length = library.EPDF_PNG_EncodeRGBA(pixels, across, down, 4 * across, 6, scratch);
      const { HEAP32, HEAPU8 } = memoryOf(library);
      const start = HEAP32[scratch / 4] ?? 0;
      const png = HEAPU8.slice(start, start + length);
      library.pdfium.wasmExports.free(start);
      return { png, width, height };
    });
  });
  if (picture) return picture;
  throw unreadablePaper(`Page ${number} is missing or damaged.`);
}
