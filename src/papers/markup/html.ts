import { parseHTML } from "linkedom";
import { labelOf } from "../captions.ts";
import type { Paper, PaperTable } from "../paper.ts";
import { textOf } from "./elements.ts";
import { notesAfter } from "./notes.ts";
import { cellsOf } from "./table-model.ts";

/** Reads the tables of an HTML page. One that only holds other tables is a part of the page's layout. */
export function readHtml(html: string): Paper {
  const { document } = parseHTML(`<body>${html}</body>`);
  const innermost = [...document.querySelectorAll("table")].filter((table) => !table.querySelector("table"));
  const tables = innermost.map((table): PaperTable => {
    const above = textOf(table.previousElementSibling ?? undefined);
    const caption = textOf(table.querySelector("caption") ?? undefined) || (labelOf(above) && above) || undefined;
    return {
      label: caption && labelOf(caption),
      caption,
      ...cellsOf(table),
      footnotes: notesAfter(table, textOf),
      doubts: [],
    };
  });
  const stated = (name: string): string | undefined =>
    document.querySelector(`meta[name="citation_${name}"]`)?.getAttribute("content") ?? undefined;
  return { format: "HTML", title: stated("title"), doi: stated("doi"), tables, unread: [] };
}
