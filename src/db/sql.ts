import { resolve } from "node:path";

export type Parameter = string | number;

/** SQL text with `?` marks, and the values bound to them. Users' text is only ever put in `parameters`. */
export interface Sql {
  readonly text: string;
  readonly parameters: readonly Parameter[];
  /** It should reach its LIMIT among the first rows. An engine may give it few threads, and fail it if it does not. */
  readonly isBrief?: boolean;
  /** All its rows will be held at once, so an engine need not stream them. */
  readonly isReadWhole?: boolean;
}

/** Builds SQL. An interpolated string or number is bound, and an interpolated `Sql` is spliced in. */
export function sql(texts: TemplateStringsArray, ...parts: (Sql | Parameter)[]): Sql {
  let text = texts[0] ?? "";
  const parameters: Parameter[] = [];
  parts.forEach((part, index) => {
    text += (typeof part === "object" ? part.text : "?") + texts[index + 1];
    for (const parameter of typeof part === "object" ? part.parameters : [part]) parameters.push(parameter);
  });
  return { text, parameters };
}

/** SQL written by this program, never by a user. */
export function raw(text: string): Sql {
  return { text, parameters: [] };
}

/** A whole number in the text itself, for the places where an engine takes no double, such as LIMIT. */
export function wholeNumber(value: number): Sql {
  return raw(BigInt(Math.floor(value)).toString());
}

export function identifier(name: string): Sql {
  return raw(`"${name.replaceAll('"', '""')}"`);
}

/** A quoted string, for the places where an engine takes no parameter, such as a file's path. */
export function literal(text: string): Sql {
  return raw(`'${text.replaceAll("'", "''")}'`);
}

/** A path for DuckDB to read, which would otherwise take `*`, `?` and `[` for a pattern. */
export function fileLiteral(path: string): Sql {
  return literal(resolve(path).replace(/[*?[]/g, "[$&]"));
}

export function joinSql(parts: readonly (Sql | Parameter)[], separator = ", "): Sql {
  const pieces = parts.map((part) => sql`${part}`);
  return { text: pieces.map(({ text }) => text).join(separator), parameters: pieces.flatMap((one) => one.parameters) };
}

/** Writes the parameters into the text, safely quoted. */
export function withLiterals({ text, parameters }: Sql): string {
  let used = 0;
  return text.replace(/'[^']*'|"[^"]*"|\?/g, (part) => (part === "?" ? literalOf(parameters[used++]) : part));
}

function literalOf(value: Parameter | undefined): string {
  if (value === undefined) throw new RangeError("The query has more marks than parameters");
  if (typeof value === "string") return literal(value).text;
  // An exponent makes a number a double, as a bound one is, so that 7 / 2 is 3.5.
  return Number.isFinite(value) ? `(${value.toExponential()})` : `DOUBLE '${value}'`;
}
