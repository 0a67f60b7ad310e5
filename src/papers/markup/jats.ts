import { DOMParser, parseHTML } from "linkedom";
import { labelOf } from "../captions.ts";
import { withContinuedJoined } from "../continued.ts";
import { footnotesIn } from "../footnotes.ts";
import { mathText } from "../latex/text.ts";
import { noTables, unreadablePaper } from "../limits.ts";
import type { Footnote, Paper, PaperTable } from "../paper.ts";
import { childrenNamed, findAll, textOf } from "./elements.ts";
import { cellsOf } from "./table-model.ts";

/** Reads an article in JATS. Its DTD is dropped unread, so no entity is declared, expanded or fetched. */
export function readJats(xml: string): Paper {
  const start = xml.search(/<(\w+:)?(article|book|book-part|book-part-wrapper|table-wrap)[\s>]/);
  const root = /^<([^\s>]+)/.exec(xml.slice(start))?.[1];
  if (start < 0) throw noTables("The XML is not an article in JATS. Save its table as CSV or xlsx.");
  if (!xml.includes(`</${root}>`)) throw unreadablePaper("The XML is cut short. Download or save it again.");
  const content = `<all>${withNamedCharacters(xml.slice(start))}</all>`;
  const all = (new DOMParser().parseFromString(content, "text/xml") as unknown as Document).documentElement;
  for (const formula of findAll(all, "tex-math")) formula.textContent = mathText(formula.textContent ?? "");
  const wraps = findAll(all, "table-wrap");
  const [meta] = findAll(all, "article-meta", "book-meta");
  const pictures = wraps.filter((wrap) => findAll(wrap, "table").length === 0);
  return {
    format: "JATS",
    title: textOf(findAll(meta, "article-title", "book-title")[0]) || undefined,
    doi: textOf(childrenNamed(meta, "article-id").find((id) => id.getAttribute("pub-id-type") === "doi")) || undefined,
    tables: withContinuedJoined(wraps.flatMap(tablesOf)),
    unread: pictures.map(
      (wrap) =>
        `${textOf(childrenNamed(wrap, "label")[0]).replace(/\.$/, "") || "A table"} is only a picture. Try the PDF.`,
    ),
  };
}

/** The DTDs of JATS name characters as HTML does. */
function withNamedCharacters(xml: string): string {
  const known = new Map<string, string>();
  return xml.replace(/&(?!(?:lt|gt|amp|quot|apos);)[a-zA-Z]\w{1,30};/g, (entity) => {
    const text = known.get(entity) ?? parseHTML(`<p>${entity}</p>`).document.documentElement.textContent ?? "";
    known.set(entity, text);
    return [...(text.endsWith(";") ? "\ufffd" : text)].map((one) => `&#${one.codePointAt(0)};`).join("");
  });
}

function tablesOf(wrap: Element): PaperTable[] {
  const caption = childrenNamed(wrap, "label", "caption").map(textOf).join(" ").trim() || undefined;
  const label = textOf(childrenNamed(wrap, "label")[0]);
  const footnotes = findAll(childrenNamed(wrap, "table-wrap-foot")[0], "fn", "p").flatMap(notesOf);
  return findAll(wrap, "table").map((table) => ({
    label: labelOf(label) ?? /^\w?\d+/.exec(label)?.[0] ?? labelOf(caption ?? ""),
    caption,
    ...cellsOf(table),
    footnotes,
    doubts: [],
  }));
}

function notesOf(note: Element): Footnote[] {
  const mark = textOf(childrenNamed(note, "label")[0])
    .normalize("NFKC")
    .replace(/[[\]()]/g, "");
  const paragraphs = childrenNamed(note, "p").map(textOf);
  return mark
    ? [{ mark, text: paragraphs.join(" ") }]
    : footnotesIn(paragraphs.length > 0 ? paragraphs : [textOf(note)]);
}
