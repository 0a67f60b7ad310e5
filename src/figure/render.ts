// Drawing outside a browser.
import { createRequire } from "node:module";
import { crc32 } from "node:zlib";
import { parseHTML } from "linkedom";
import { drawFigure, MILLIMETRES } from "./draw.ts";
import type { Figure } from "./figure.ts";

const DOTS_PER_INCH = 600;
/** The signature and the header chunk, after which a PNG may state its resolution. */
const HEADER_BYTES = 33;

export function figureSvg(figure: Figure, options?: { inPage?: boolean }): string {
  return drawFigure(figure, parseHTML("<html></html>").document, options);
}

/** A font comes with the package, since a server or a container may have none. */
export async function figurePng(figure: Figure): Promise<Buffer> {
  const { renderAsync } = await import("@resvg/resvg-js");
  const fontFiles = [createRequire(import.meta.url).resolve("dejavu-fonts-ttf/ttf/DejaVuSans.ttf")];
  const value = Math.round((MILLIMETRES[figure.width ?? "single"] / 25.4) * DOTS_PER_INCH);
  const image = await renderAsync(figureSvg(figure), {
    fitTo: { mode: "width", value },
    font: { fontFiles },
    logLevel: "off",
  });
  const [png, chunk] = [image.asPng(), Buffer.alloc(21)];
  chunk.writeUInt32BE(9);
  chunk.write("pHYs", 4);
  for (const at of [8, 12]) chunk.writeUInt32BE(Math.round(DOTS_PER_INCH / 0.0254), at);
  chunk.writeUInt8(1, 16);
  chunk.writeUInt32BE(crc32(chunk.subarray(4, 17)), 17);
  return Buffer.concat([png.subarray(0, HEADER_BYTES), chunk, png.subarray(HEADER_BYTES)]);
}
