import { isUtf8 } from "node:buffer";
import { StringDecoder } from "node:string_decoder";
import iconv from "iconv-lite";
import { asBytes } from "../../catalog/sorted-lines.ts";
import { quoted, warning } from "../notes.ts";
import { firstBytes, readBytes } from "./bytes.ts";
import type { Source } from "./grid.ts";

export interface Encoding {
  encoding: string;
  notes: string[];
}

const BYTE_ORDER_MARK = "\ufeff";
const COMMON_IN_CP1252 = /[\x80\x85\x89\x91-\x97\x99\xa0\xa3\xa7\xa9\xab\xae\xb0-\xb3\xb5\xb7\xb9-\xbe\xc0-\xff]/g;

/** For each encoding, its sequences outside ASCII and the ones that ordinary text uses. Ties go to the first. */
const CANDIDATES: [encoding: string, sequences: RegExp, isUsual: (bytes: string) => boolean][] = [
  ["cp1252", /[\x80-\xff]+/g, (run) => run.length <= 2 && run.match(COMMON_IN_CP1252)?.length === run.length],
  ["gbk", /[\x80-\xff].?/gs, (pair) => /^[\xa1-\xa9\xb0-\xd7][\xa1-\xfe]$/.test(pair)],
  ["shift_jis", /[\x81-\x9f\xe0-\xfc].?|[\x80-\xff]/gs, (pair) => /^[\x81-\x84\x87-\x98][\x40-\xfc]$/.test(pair)],
];

/** Goes by the option, the byte-order mark, then strict UTF-8 over the whole file, and only then by a guess. */
export async function detectEncoding({ path, options }: Pick<Source, "path" | "options">): Promise<Encoding> {
  if (options.encoding) return { encoding: options.encoding, notes: [] };
  const wide = utf16Kind(await firstBytes(path));
  if (wide) return { encoding: wide, notes: [] };
  let rest: Buffer = Buffer.alloc(0);
  for await (const chunk of readBytes({ path })) {
    const bytes = rest.length > 0 ? Buffer.concat([rest, chunk]) : chunk;
    // A chunk may end inside a character, so it is cut after its last ASCII byte, or before its last lead byte.
    const last = bytes.findLastIndex((byte) => byte < 0x80 || byte >= 0xc0);
    const end = (bytes[last] ?? 0) < 0x80 ? bytes.length : last;
    if (!isUtf8(bytes.subarray(0, end))) return guess(bytes);
    rest = bytes.subarray(end);
  }
  return isUtf8(rest) ? { encoding: "utf-8", notes: [] } : guess(rest);
}

/** UTF-16 shows in its mark, or else in the zero byte beside each ASCII letter. */
export function utf16Kind(start: Buffer): string | undefined {
  const mark = start.toString("hex", 0, 2);
  const zeros = (parity: number): number =>
    start.subarray(0, 400).filter((byte, at) => at % 2 === parity && !byte).length;
  const enough = Math.min(start.length, 400) / 4;
  if (mark === "fffe" || (zeros(1) > enough && zeros(0) < enough / 4)) return "utf-16le";
  return mark === "feff" || (zeros(0) > enough && zeros(1) < enough / 4) ? "utf-16be" : undefined;
}

async function guess(sample: Buffer): Promise<Encoding> {
  const bytes = sample.toString("latin1");
  const scored = CANDIDATES.map(([encoding, sequences, isUsual]) => {
    const found = bytes.match(sequences) ?? [];
    return { encoding, score: found.filter(isUsual).join("").length / found.join("").length };
  });
  const best = scored.reduce((one, other) => (other.score > one.score ? other : one));
  // chardet knows many more encodings, but misreads short samples of the usual ones.
  const other = best.score < 0.7 ? (await import("chardet")).detect(sample) : null;
  const encoding =
    other && iconv.encodingExists(other) && !/^(utf|ascii|iso-8859-1$)/i.test(other) ? other : best.encoding;
  const example = /[^,;\t\r\n]{0,20}\P{ASCII}[^,;\t\r\n]{0,20}/u.exec(iconv.decode(sample, encoding))?.[0] ?? "";
  const note = `The file is not UTF-8. It was read as ${encoding}, which gives ${quoted(example)}.`;
  return { encoding, notes: [warning(`${note} If that looks wrong, give --encoding.`)] };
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
  let dropped = mark;
  for await (const bytes of readBytes(source)) {
    const text = decoder.write(bytes);
    const kept = text.startsWith(dropped) ? text.slice(dropped.length) : text;
    dropped = text.endsWith("\r") ? "\n" : "";
    yield kept.includes("\r") ? kept.replace(/\r\n?/g, "\n") : kept;
  }
  yield decoder.end() ?? "";
}
