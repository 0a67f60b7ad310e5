const PREFIX = String.raw`(?:(?:Supplementa(?:ry|l)|Supporting(?: Information)?|Extended Data|Appendix|Suppl?\.|SI) )?`;
const NUMBER = String.raw`(?:[A-Z]{1,3}[-. ]?)?\d+(?:[.\-–]\d+)*[a-zA-Z]?(?![a-z])|[IVXL]+\b|[A-Z](?=[.:]|$)`;
const TABLE = new RegExp(
  String.raw`^${PREFIX}(?:T ?[Aa] ?[Bb] ?[Ll] ?[Ee]|Tab\.|TAB\.|Tabelle|Tableau|Tabla|Tabela|Tabella|Exhibit|表) ?(${NUMBER})(.*)`,
  "s",
);
const FIGURE = new RegExp(String.raw`^${PREFIX}(?:Fig(?:ure|\.)?|Scheme|Chart|Graph|图) ?S?\d`, "i");
const GOES_ON = "cont(?:inued|inuation|['’]?d)";
/** The word must be all that is said, since a caption may speak of a control, or of continued heating. */
const CONTINUED = new RegExp(
  String.raw`(?:^\W*|[([,.:;–—-]\s*)(?:${GOES_ON}|cont)(?: from [^)]{1,30}| \d+(?:/\d+)?)?\s*(?:[)\]:,–—-]|\.(?![^(]*\w\))|$)|\s(?:${GOES_ON}|cont\.)\W*$|^[\s.:]*续|[(（]续|续上?表`,
  "i",
);

/** The number in a table's caption. A sentence such as "Table 2 shows" is no caption. */
export function labelOf(text: string): string | undefined {
  const [, label, rest = ""] = TABLE.exec(text) ?? [];
  const isSentence = /^(\s*[,;)]|\s+[a-z]{2,}\b)/.test(rest) && !CONTINUED.test(rest);
  return isSentence ? undefined : label?.replace(" ", "");
}

export function isFigureCaption(text: string): boolean {
  return FIGURE.test(text);
}

/** Whether a caption marks a later part of a table. */
export function saysContinued(caption: string): boolean {
  return CONTINUED.test(TABLE.exec(caption)?.[2] ?? caption);
}

export function doiIn(text: string): string | undefined {
  return /\b10\.\d{4,9}\/[^\s"<>]+/.exec(text)?.[0].replace(/[.,;)\]]+$/, "");
}
