import { isAscii, isUtf8 } from "node:buffer";
import { StringDecoder } from "node:string_decoder";
import iconv from "iconv-lite";
import { asBytes } from "../../catalog/sorted-lines.ts";
import { hint } from "../../support/command-hints.ts";
import { quoted, warning } from "../notes.ts";
import { readBytes } from "./bytes.ts";
import type { Source } from "./grid.ts";

export interface Encoding {
  encoding: string;
  notes: string[];
}

const BYTE_ORDER_MARK = "\ufeff";
/** With more candidates than these, short files are misread. */
const ENCODINGS = ["UTF-8", "UTF-8-SIG", "UTF-16", "UTF-16LE", "UTF-16BE", "windows-1252", "GB2312", "SHIFT_JIS"];

/** Whether some bytes could be anything but ASCII. UTF-16 with no mark has a zero beside its first letter. */
function tellsEncoding(bytes: Buffer): boolean {
  return !isAscii(bytes) || bytes.subarray(0, 2).includes(0);
}

export async function encodingOf(sample: Buffer): Promise<string> {
  if (isUtf8(sample) && !sample.subarray(0, 2).includes(0)) return "utf-8";
  const { detect } = await import("jschardet");
  const { encoding } = detect(sample, { detectEncodings: ENCODINGS, minimumThreshold: 0 });
  return (encoding ?? "utf-8").toLowerCase().replace(/-(?=[lb]e$)|-sig$/, "");
}

/** Goes by the option, and else by the first stretch of the file that tells. */
export async function detectEncoding({ path, options }: Pick<Source, "path" | "options">): Promise<Encoding> {
  if (options.encoding) return { encoding: options.encoding, notes: [] };
  for await (const sample of readBytes({ path })) {
    if (!tellsEncoding(sample)) continue;
    const encoding = await encodingOf(sample);
    if (encoding.startsWith("utf")) return { encoding, notes: [] };
    const example = /[^,;\t\r\n]{0,20}\P{ASCII}[^,;\t\r\n]{0,20}/u.exec(iconv.decode(sample, encoding))?.[0] ?? "";
    const note = `The file is not UTF-8. It was read as ${encoding}, which gives ${quoted(example)}.`;
    return { encoding, notes: [warning(`${note} If that looks wrong, set the encoding ${hint("--encoding")}.`)] };
  }
  return { encoding: "utf-8", notes: [] };
}

/** Streams a file as text, with no byte-order mark and with one kind of line end. */
export function readDecoded(source: Pick<Source, "path" | "onRead">, encoding: string): AsyncGenerator<string> {
  const decoder = encoding === "utf-8" ? new StringDecoder("utf8") : iconv.getDecoder(encoding as iconv.Encoding);
  return readThrough(decoder, source, BYTE_ORDER_MARK);
}

/** The same as `asBytes` text, which for UTF-8 takes no decoding. */
export async function* readAsBytes(source: Pick<Source, "path" | "onRead">, encoding: string): AsyncGenerator<string> {
  if (encoding === "utf-8") yield* readThrough(new StringDecoder("latin1"), source, asBytes(BYTE_ORDER_MARK));
  else for await (const text of readDecoded(source, encoding)) yield asBytes(text);
}

async function* readThrough(
  decoder: { write(bytes: Buffer): string; end(): string | undefined },
  source: Pick<Source, "path" | "onRead">,
  mark: string,
): AsyncGenerator<string> {
  let [rest, isAfterReturn] = ["", false];
  for await (const bytes of readBytes(source)) {
    const whole = rest + decoder.write(bytes);
    // Some loggers put the mark before every line, so one may lie across two chunks.
    rest = [mark.slice(0, -1), mark.slice(0, -2)].find((start) => whole.endsWith(start)) ?? "";
    const text = whole.slice(isAfterReturn && whole.startsWith("\n") ? 1 : 0, whole.length - rest.length);
    isAfterReturn = text.endsWith("\r");
    const kept = text.includes(mark) ? text.replaceAll(mark, "") : text;
    yield kept.includes("\r") ? kept.replace(/\r\n?/g, "\n") : kept;
  }
  yield rest + (decoder.end() ?? "");
}
