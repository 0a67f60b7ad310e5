import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, isAbsolute, relative, resolve, sep } from "node:path";
import { PAPER_LIMITS, pastPaperLimit } from "../limits.ts";

const COMMENT = /(\\.)|%.*(?:\r?\n[ \t]*)?/g;
const HIDDEN = /\\begin\{(comment|verbatim|lstlisting|minted)\}.*?\\end\{\1\}|\\iffalse\b.*?\\(?:fi|else)\b/gs;
const INPUT = /\\(?:input|include|subfile)(?:\s*\{([^{}]*)\}| +([^\s{}\\]+))/g;

/** A document without its comments, and with the files that it takes in from its own folder. */
export function wholeSource(
  text: string,
  path: string,
  decode: (bytes: Buffer) => string,
): { source: string; unread: string[]; hasInputs: boolean } {
  const folder = realPath(dirname(path));
  const unread = new Set<string>();
  let [size, hasInputs] = [0, false];
  const expanded = (own: string, open: readonly string[]): string => {
    size += own.length + 1000;
    if (size > PAPER_LIMITS.latexCharacters)
      throw pastPaperLimit(
        "With its inputs, it has",
        PAPER_LIMITS.latexCharacters,
        "characters",
        "Add the files of its tables",
      );
    const shown = own.replace(COMMENT, "$1").replace(HIDDEN, "");
    return shown.replace(INPUT, (_, braced?: string, bare?: string) => {
      const name = (braced ?? bare ?? "").trim();
      const file = fileWithin(folder, `${name}.tex`) ?? fileWithin(folder, name);
      hasInputs = true;
      if (!file) {
        unread.add(`The input "${name}" was not read, since it is not a file in the paper's folder.`);
        return "\ufffd";
      }
      return !open.includes(file) ? `${expanded(decode(readFileSync(file)), [...open, file])} ` : "";
    });
  };
  const source = expanded(text, [realPath(path)]);
  return { source, unread: [...unread], hasInputs };
}

function realPath(path: string): string {
  return existsSync(path) ? realpathSync(path) : path;
}

function fileWithin(folder: string, name: string): string | undefined {
  try {
    const file = realpathSync(resolve(folder, name));
    const [way, stats] = [relative(folder, file), statSync(file)];
    const isInside = !isAbsolute(way) && way.split(sep).every((step) => !step.startsWith("."));
    return isInside && stats.isFile() && stats.size <= PAPER_LIMITS.latexCharacters ? file : undefined;
  } catch {
    return undefined;
  }
}
