import { doiIn } from "../captions.ts";
import { withContinuedJoined } from "../continued.ts";
import { footnotesIn } from "../footnotes.ts";
import { columnCount, type Footnote, type Paper, type PaperTable, rowCount } from "../paper.ts";
import { wholeSource } from "./source.ts";
import { readTabular, TABULARS } from "./tabular.ts";
import { plainText } from "./text.ts";
import { Cursor, type Environment, isEnvironment, parse, sourceOf, type Token } from "./tokens.ts";

const FLOAT = /^(table|sidewaystable|wraptable|longtable|xltabular)\*?$/;

export function readLatex(text: string, path: string, decode: (bytes: Buffer) => string): Paper {
  const { source, ...inputs } = wholeSource(text, path, decode);
  const document = parse(source);
  const tables: PaperTable[] = [];
  let [prefix, count] = ["", 0];
  const visit = (tokens: readonly Token[]): void => {
    for (const [at, token] of tokens.entries()) {
      const after = (step: number): string => sourceOf(tokens.slice(at + step, at + step + 1));
      if (token === "\\thetable" && after(1).includes("\\arabic")) prefix = after(1).replace(/\\.*/, "").trim();
      else if (token === "\\setcounter" && after(1) === "table") count = Number(after(2)) || 0;
      else if (Array.isArray(token)) visit(token);
      else if (isEnvironment(token) && (FLOAT.test(token.name) || TABULARS.has(token.name))) {
        const isContinued = token.body.includes("\\ContinuedFloat");
        const captions = argumentsOf(token.body, "\\caption").map((caption) => plainText(caption));
        const grids = gridsIn([token]);
        const footnotes = TABULARS.has(token.name) ? [] : notesIn(token.body);
        for (const [index, grid] of grids.entries()) {
          const hasOwn = captions.length === grids.length || index === 0;
          if (hasOwn && captions.length > 0 && !isContinued) count++;
          const [label, caption] = [`${prefix}${count}`, captions[captions.length === grids.length ? index : 0]];
          const named =
            caption === undefined
              ? {}
              : { label, caption: `Table ${label}${isContinued ? " (continued)" : ""}. ${caption}` };
          tables.push({ ...named, ...grid, footnotes, doubts: [] });
        }
        if (grids.length === 0 && captions.length > 0 && !isContinued) count++;
      } else if (isEnvironment(token)) visit(token.body);
    }
  };
  visit(document);
  const [title, doi] = ["\\title", "\\doi"].map((command) => plainText(argumentsOf(document, command)[0] ?? []));
  return {
    format: "LaTeX",
    title: title || undefined,
    doi: doiIn(doi ?? ""),
    tables: withContinuedJoined(tables),
    ...inputs,
  };
}

function inner(token: Token): readonly Token[] {
  return typeof token === "string" ? [] : Array.isArray(token) ? token : token.body;
}

/** The argument of each use of a command, at any depth. Those of references and of subtables are left out. */
function argumentsOf(tokens: readonly Token[], command: string): Token[][] {
  return tokens.flatMap((token, at) => {
    if (token === command) return new Cursor(tokens.slice(at + 1, at + 400)).arguments("om");
    return isEnvironment(token) && /^(thebibliography|subtable)$/.test(token.name)
      ? []
      : argumentsOf(inner(token), command);
  });
}

/** A tabular that holds other tables only lays them out. One of a single column only breaks lines. */
function gridsIn(tokens: readonly Token[]): Pick<PaperTable, "cells" | "headerRows">[] {
  return tokens.flatMap((token) => {
    const held = gridsIn(inner(token));
    if (!isEnvironment(token) || !TABULARS.has(token.name)) return held;
    const grid = readTabular(token);
    const filled = grid.cells.filter(({ text }) => text !== "");
    if (held.length > 0 && filled.length <= 2 * held.length) return held;
    return columnCount(filled) > 1 && rowCount(filled) > 1 ? [grid] : [];
  });
}

/** The text that follows the last tabular of a float. */
function notesIn(body: readonly Token[]): Footnote[] {
  const isTabular = (token: Token): token is Environment => isEnvironment(token) && TABULARS.has(token.name);
  const holdsTabular = (token: Token): boolean => isTabular(token) || inner(token).some(holdsTabular);
  const at = body.findLastIndex(holdsTabular);
  const holder = body[at];
  if (!holder) return [];
  const paragraphs: Token[][] = [[]];
  const read = (tokens: readonly Token[]): void => {
    const cursor = new Cursor(tokens);
    for (let token = cursor.next(); token !== undefined; token = cursor.next()) {
      if (token === "\\caption") cursor.arguments("om");
      else if (token === "\\item" || token === "\\footnotetext") paragraphs.push(["^", cursor.optional() ?? []]);
      else if (token === "\\tablenotetext") paragraphs.push(["^", cursor.argument()]);
      else if (isEnvironment(token) && token.name === "tablenotes") {
        const notes = new Cursor(token.body);
        notes.optional();
        read(notes.rest());
      } else paragraphs.at(-1)?.push(token);
    }
  };
  read(body.slice(at + 1));
  const texts = paragraphs.map((paragraph) =>
    plainText(paragraph)
      .replace(/^\[[\d.]+\w\w\]|^\\\w+$/, "")
      .trim(),
  );
  return [...(isTabular(holder) ? [] : notesIn(inner(holder))), ...footnotesIn(texts)];
}
