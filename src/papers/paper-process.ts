// The process that `readPaper` starts. It answers one request at a time.
import { readFile, stat } from "node:fs/promises";
import { setFlagsFromString } from "node:v8";
import { CatatqaError, messageOf } from "../support/errors.ts";
import { PAPER_LIMITS, pastPaperLimit } from "./limits.ts";
import type { PaperMessage, PaperRequest } from "./read-paper.ts";

// Each page leaves much garbage and little else, and by default the heap would grow to four times what is kept.
setFlagsFromString("--heap-growing-percent=30");

const send = (message: PaperMessage): unknown => process.send?.(message);

async function pdfBytes(path: string): Promise<Buffer> {
  if ((await stat(path)).size <= PAPER_LIMITS.megabytes * 2 ** 20) return readFile(path);
  throw pastPaperLimit(
    "The PDF has",
    PAPER_LIMITS.megabytes,
    "MB",
    "Save the pages with tables as a file of their own",
  );
}

async function answer(request: PaperRequest): Promise<unknown> {
  switch (request.task) {
    case "PDF": {
      const { readPdf } = await import("./pdf/read-pdf.ts");
      return readPdf(await pdfBytes(request.path), request.options, (page, of) => send({ page, of }));
    }
    case "picture":
      return (await import("./pdf/pictures.ts")).pagePicture(await pdfBytes(request.path), request.page);
    case "JATS":
      return (await import("./markup/jats.ts")).readJats(request.text);
    case "Word":
      return (await import("./markup/word.ts")).readWord(request.text);
    case "HTML":
      return (await import("./markup/html.ts")).readHtml(request.text);
    case "LaTeX": {
      const [{ readLatex }, { default: iconv }] = await Promise.all([
        import("./latex/read-latex.ts"),
        import("iconv-lite"),
      ]);
      return readLatex(request.text, request.path, (bytes) => iconv.decode(bytes, request.encoding));
    }
  }
}

process.on("message", (request: PaperRequest) =>
  answer(request).then(
    (result) => send({ result }),
    (error: unknown) =>
      send(
        error instanceof CatatqaError
          ? { code: error.code, message: error.message }
          : {
              code: "invalid_input",
              message: `The file could not be read (${messageOf(error)}). See whether it is damaged.`,
            },
      ),
  ),
);
