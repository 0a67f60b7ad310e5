// Writes small synthetic PDFs for tests and the benchmark. Places are in points from the top left of an A4 page.
const [WIDTH, HEIGHT] = [595, 842];
const SYMBOLS = { "−": "2d", α: "61", μ: "6d", "≤": "a3" };
/** In `lying`, the Symbol font claims these characters, as the fonts of some journals do. */
const CLAIMS = {
  "−": ["2d", "0032"],
  "×": ["b4", "0039"],
  "±": ["b1", "0036"],
  "<": ["3c", "005c"],
  "♣": ["a7", "0001"],
};

const hex = (text) => `<${Buffer.from(text, "latin1").toString("hex")}>`;

/** Text may hold ^{raised} and _{lowered} parts, and !{×} for a glyph of the lying font. */
export function text(x, y, content, { size = 9, bold = false, sideways = false } = {}) {
  const shown = (part, scale, rise) =>
    [...part.matchAll(/[−αμ≤]|[^−αμ≤]+/g)]
      .map(([run]) => {
        const [font, code] = SYMBOLS[run] ? ["Symbol", `<${SYMBOLS[run]}>`] : [bold ? "Bold" : "Plain", hex(run)];
        return `/${font} ${size * scale} Tf ${size * rise} Ts ${code} Tj`;
      })
      .join(" ");
  const parts = content.split(/([\^_!]\{[^}]*\})/).map((part) => {
    const [, kind, inner] = /^([\^_!])\{(.*)\}$/.exec(part) ?? [];
    if (kind === "!") return `/lying ${size} Tf 0 Ts <${CLAIMS[inner][0]}> Tj`;
    return kind ? shown(inner, 0.7, kind === "^" ? 0.35 : -0.15) : shown(part, 1, 0);
  });
  return `BT ${sideways ? "0 1 -1 0" : "1 0 0 1"} ${x} ${HEIGHT - y} Tm ${parts.join(" ")} ET`;
}

export const line = (x0, y0, x1, y1) => `0.5 w ${x0} ${HEIGHT - y0} m ${x1} ${HEIGHT - y1} l S`;

const SENTENCE = "the catalyst was reduced in flowing hydrogen and then cooled before each of the runs shown here";

export function paragraph(x, y, lines, characters = 50) {
  const lineAt = (at) => `${SENTENCE} ${SENTENCE}`.slice(4 * (at % 2), 4 * (at % 2) + characters).trim();
  return Array.from({ length: lines }, (_, at) => text(x, y + 12 * at, lineAt(at), { size: 10 })).join("\n");
}

/** A table whose top is at `y`. `rules` is "three", "boxes" or "none", and a line break wraps a cell. */
export function table(x, y, rows, { rules = "three", width = 80, pitch = 14, headerRows = 1, caption } = {}) {
  const right = x + width * Math.max(...rows.map((row) => row.length));
  const parts = caption ? [text(x, y - 6, caption)] : [];
  const ys = [y];
  for (const row of rows) {
    const cells = row.map((cell) => cell.split("\n"));
    for (const [column, lines] of cells.entries()) {
      parts.push(...lines.map((one, at) => text(x + 4 + width * column, ys.at(-1) + 10 + 10 * at, one)));
    }
    ys.push(ys.at(-1) + pitch + 10 * (Math.max(...cells.map(({ length }) => length)) - 1));
  }
  const levels = { boxes: ys, three: [y, ys[headerRows], ys.at(-1)], none: [] }[rules];
  parts.push(...levels.map((level) => line(x, level, right, level)));
  for (let at = x; rules === "boxes" && at <= right; at += width) parts.push(line(at, y, at, ys.at(-1)));
  return parts.join("\n");
}

/** Content set sideways on an upright page. It has room down to y = 595. */
export const turned = (content) => `q 0 1 -1 0 ${HEIGHT} 0 cm\n${content}\nQ`;

export const SCAN = `q ${WIDTH} 0 0 ${HEIGHT} 0 0 cm BI /W 2 /H 2 /BPC 8 /CS /G /F /AHx ID f0f0e0f0> EI Q`;

/** Each page is a list of contents. `page` and `trailer` add entries to those dictionaries. */
export function pdfOf(pages, { page = "", trailer = "" } = {}) {
  const stream = (content) => `<</Length ${content.length}>>\nstream\n${content}\nendstream`;
  const font = (name, more) => `<</Type/Font/Subtype/Type1/BaseFont/${name}${more}>>`;
  const claims = Object.values(CLAIMS).map(([code, claimed]) => `<${code}> <${claimed}>`);
  const [latin, box] = ["/Encoding/WinAnsiEncoding", `/MediaBox[0 0 ${WIDTH} ${HEIGHT}]`];
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, at) => `${9 + 2 * at} 0 R`).join(" ")}]>>`,
    font("Helvetica", latin),
    font("Helvetica-Bold", latin),
    font("Symbol", ""),
    font("Symbol", "/ToUnicode 7 0 R"),
    stream(`begincmap ${claims.length} beginbfchar ${claims.join(" ")} endbfchar endcmap`),
    "<</Font<</Plain 3 0 R/Bold 4 0 R/Symbol 5 0 R/lying 6 0 R>>>>",
    ...pages.flatMap((contents, at) => [
      `<</Type/Page/Parent 2 0 R${box}/Resources 8 0 R/Contents ${10 + 2 * at} 0 R${page}>>`,
      stream(contents.join("\n")),
    ]),
  ];
  let file = "%PDF-1.4\n";
  const places = objects.map((object, at) => {
    const place = `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${at + 1} 0 obj\n${object}\nendobj\n`;
    return place;
  });
  const size = objects.length + 1;
  const end = `trailer\n<</Size ${size}/Root 1 0 R${trailer}>>\nstartxref\n${file.length}\n%%EOF\n`;
  return Buffer.from(`${file}xref\n0 ${size}\n0000000000 65535 f \n${places.join("")}${end}`, "latin1");
}
