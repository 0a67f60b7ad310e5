import { resolve } from "node:path";

export type Parameter = string | number;

/** SQL text with `?` marks, and the values bound to them. Users' text only ever travels in `parameters`. */
export interface Sql {
  readonly text: string;
  readonly parameters: readonly Parameter[];
  /** It should reach its LIMIT among the first rows. An engine may give it few threads, and fail it if it does not. */
  readonly isBrief?: boolean;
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
