// The library's messages are written for the command line. These rules make them speak of the page's controls.

export const OPTION_LABELS = {
  name: "Table name",
  sheet: "Sheet",
  pages: "Pages",
  regions: "Add a region",
  headerRows: "Header rows",
  skipRows: "Skip rows",
  missing: "Missing marks",
  encoding: "Encoding",
  separator: "Separator",
  decimal: "Decimal mark",
  dateOrder: "Dates",
  text: "read as text",
  number: "read as numbers",
  fillDown: "fill down",
  keepRows: "Keep rows",
};

function control(option: string): string {
  const key = option.replace(/-(\w)/g, (_, letter) => letter.toUpperCase());
  const words = Object.hasOwn(OPTION_LABELS, key) ? OPTION_LABELS[key as keyof typeof OPTION_LABELS] : undefined;
  return `“${words ?? option.replaceAll("-", " ").replace(/^./, (letter) => letter.toUpperCase())}”`;
}

const RULES: [RegExp, (...parts: string[]) => string][] = [
  [/"catatqa settle" settles it for good\./g, () => "Choose the right reading below."],
  [
    /Run "catatqa refresh [^"]*"(?:, with --prune[^.]*| to take in changes\. Or give --replace[^.]*)?/g,
    () => "Refresh it on its page under Tables",
  ],
  [/"catatqa tables" lists them/g, () => "They are listed under Tables"],
  [/until you choose\. .*catatqa settle .*$/gs, () => "until you choose, on the saved table's page."],
  [/run catatqa annotate .* --unit ""/gs, () => "clear the unit under Annotations"],
  [/Add some with "catatqa add FILE"/g, () => "Add one under Tables"],
  [/(?:Give|Use) --replace, or --name[^.]*/g, () => "Replace it, or give another “Table name”"],
  [/with --replace --forget/g, () => "after removing the table"],
  [/,? or --forget to drop the stored options/g, () => ", or remove the stored table first"],
  [/ with --replace\b/g, () => ""],
  [/in the workbench or with --regions|with --regions/g, () => "by dragging around it on its page"],
  [/--date-order (dmy|mdy)/g, (_, order) => (order === "dmy" ? "day first" : "month first")],
  [/\b(g)ive --(text|number|fill-down) /gi, (_, g, option) => `${g === "G" ? "A" : "a"}dd ${control(option)} for `],
  [
    /\b(g)ive --([a-z-]+) (\d[\d,-]*|none)/gi,
    (_, g, option, to) => `${g === "G" ? "S" : "s"}et ${control(option)} to ${to}`,
  ],
  [/\b(g)ive --([a-z-]+)/gi, (_, g, option) => `${g === "G" ? "U" : "u"}se ${control(option)}`],
  // The server's own options can only be given where it is started.
  [/(?<=^|[\s(])--(?!timeout|max-upload|allow-host|catalog|runs)([a-z][a-z-]+)/g, (_, option) => control(option)],
  [/^The request is not valid\. Correct this: /g, () => "That cannot be used. "],
  [/\boptions\.(\w+)[.\d]*: /g, (_, option) => `${control(option)}: `],
  [
    /\bedit\.(?:columns\..*?\.)?(meaning|unit|aliases|missing|description|field|source|licence)[.\d]*: /g,
    (_, entry) => `The ${entry}: `,
  ],
  [/\bIn (?:let\.\w+\.)?(?:steps\[\d+\][^:]*|value|table): /g, () => ""],
  [/Too small: expected number to be >=?\d+/g, () => "give a whole number from 1 up"],
];

export function inPageWords(message: string): string {
  return RULES.reduce((text, [pattern, words]) => text.replace(pattern, words), message);
}
