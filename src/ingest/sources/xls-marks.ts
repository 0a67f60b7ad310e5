import { CFB } from "@e965/xlsx";
import { isLocalDateFormat } from "./number-formats.ts";
import { type CellMarks, SheetMarks, type TextRun } from "./sheet-marks.ts";

// The records of an Excel 97-2003 workbook that carry formatting, as [MS-XLS] numbers them.
const RECORD = { font: 0x31, style: 0xe0, format: 0x41e, strings: 0xfc, continued: 0x3c, sheet: 0x85, start: 0x809 };
const [ROW, FILTERED, SHARED_TEXT, MANY_NUMBERS] = [0x208, 0x9b, 0xfd, 0xbd];
/** Formula, number, short number and text. Each starts with its row, column and style. */
const CELLS = new Set([0x06, 0x203, 0x27e, 0x204, SHARED_TEXT]);
const BIFF8 = 0x600;

type Font = Omit<TextRun, "text">;
/** A text, and the font that starts at each of its places. */
type RichText = { text: string; changes: [place: number, font: number][] };

/** The marks of each sheet of an xls workbook, in the order of its sheets. */
export function xlsMarks(bytes: Buffer): SheetMarks[] {
  const stream = Buffer.from(CFB.find(CFB.read(bytes, { type: "buffer" }), "Workbook")?.content ?? []);
  if (stream.length < 6 || stream.readUInt16LE(4) !== BIFF8) return [];
  const records: { type: number; offset: number; data: Buffer }[] = [];
  for (let offset = 0; offset + 4 <= stream.length; offset += 4 + stream.readUInt16LE(offset + 2)) {
    const data = stream.subarray(offset + 4, offset + 4 + stream.readUInt16LE(offset + 2));
    records.push({ type: stream.readUInt16LE(offset), offset, data });
  }
  const all = (type: number): Buffer[] => records.filter((record) => record.type === type).map(({ data }) => data);
  const fonts = all(RECORD.font).map(
    (data): Font => ({ isStruck: (data.readUInt16LE(2) & 8) > 0, isRaised: data.readUInt16LE(8) === 1 }),
  );
  // No font has the number 4.
  const fontOf = (number: number): Font | undefined => fonts[number > 4 ? number - 1 : number];
  const written = new Set(all(RECORD.format).map((data) => data.readUInt16LE(0)));
  const styles = all(RECORD.style).map((data): CellMarks => {
    const id = data.readUInt16LE(2);
    return { isStruck: fontOf(data.readUInt16LE(0))?.isStruck, isLocalDate: isLocalDateFormat(id) && !written.has(id) };
  });
  const first = records.findIndex(({ type }) => type === RECORD.strings);
  const last = records.findIndex(({ type }, at) => at > first && type !== RECORD.continued);
  const texts = first < 0 ? new Map<number, RichText>() : richTexts(records.slice(first, last).map(({ data }) => data));

  const sheets = new Map(all(RECORD.sheet).map((data) => [data.readUInt32LE(0), new SheetMarks()]));
  let sheet = new SheetMarks();
  for (const { type, offset, data } of records) {
    if (type === RECORD.start) sheet = sheets.get(offset) ?? sheet;
    else if (type === FILTERED) sheet.isFiltered = true;
    else if (type === ROW && data.readUInt8(12) & 0x20) sheet.hiddenRows.add(data.readUInt16LE(0));
    else if (type === MANY_NUMBERS) {
      for (let at = 4, column = data.readUInt16LE(2); at + 6 < data.length; at += 6)
        sheet.set(data.readUInt16LE(0), column++, styles[data.readUInt16LE(at)] ?? {});
    } else if (CELLS.has(type)) {
      const style = styles[data.readUInt16LE(4)];
      const { text = "", changes } = (type === SHARED_TEXT && texts.get(data.readUInt32LE(6))) || {};
      const runs = changes && [
        { text: text.slice(0, changes[0]?.[0]), isStruck: style?.isStruck },
        ...changes.map(([place, font], at) => ({ text: text.slice(place, changes[at + 1]?.[0]), ...fontOf(font) })),
      ];
      sheet.set(data.readUInt16LE(0), data.readUInt16LE(2), { ...style, runs });
    }
  }
  return [...sheets.values()];
}

/** The shared texts that change font, by their numbers. A text may run on into the next record, in another width. */
function richTexts(parts: readonly Buffer[]): Map<number, RichText> {
  const bytes = Buffer.concat(parts);
  let total = 0;
  const ends = parts.map(({ length }) => {
    total += length;
    return total;
  });
  const texts = new Map<number, RichText>();
  for (let at = 8, number = 0, part = 0; at + 3 <= bytes.length; number++) {
    let [left, flags] = [bytes.readUInt16LE(at), bytes.readUInt8(at + 2)];
    const count = flags & 8 ? bytes.readUInt16LE(at + 3) : 0;
    at += flags & 8 ? 5 : 3;
    const phonetic = flags & 4 ? bytes.readUInt32LE(at) : 0;
    at += flags & 4 ? 4 : 0;
    let text = "";
    while (left > 0 && at < bytes.length) {
      while ((ends[part] ?? total) < at) part++;
      if (at === ends[part]) [flags, at, part] = [bytes.readUInt8(at), at + 1, part + 1];
      const width = 1 + (flags & 1);
      const length = Math.min(left, Math.ceil(((ends[part] ?? total) - at) / width));
      text += bytes.toString(width === 2 ? "utf16le" : "latin1", at, at + length * width);
      [at, left] = [at + length * width, left - length];
    }
    const changes = Array.from({ length: count }, (_, run): [number, number] => [
      bytes.readUInt16LE(at + 4 * run),
      bytes.readUInt16LE(at + 4 * run + 2),
    ]);
    if (count > 0) texts.set(number, { text, changes });
    at += 4 * count + phonetic;
  }
  return texts;
}
