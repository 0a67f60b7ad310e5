import { PAPER_LIMITS, pastPaperLimit, unreadablePaper } from "../limits.ts";

/** A character or a command, a group in braces, or an environment. */
export type Token = string | Token[] | Environment;

export interface Environment {
  name: string;
  body: Token[];
}

export function isEnvironment(token: Token | undefined): token is Environment {
  return typeof token === "object" && !Array.isArray(token);
}

/** Reads tokens from the left, and takes a command's arguments. */
export class Cursor {
  #at = 0;
  readonly #tokens: readonly Token[];

  constructor(tokens: readonly Token[]) {
    this.#tokens = tokens;
  }

  next(): Token | undefined {
    return this.#tokens[this.#at++];
  }

  /** Passes the star of a command, if it has one. */
  skipStar(): void {
    if (this.#tokens[this.#at] === "*") this.#at++;
  }

  argument(): Token[] {
    this.#at = this.#afterSpaces();
    const token = this.next() ?? [];
    return Array.isArray(token) ? token : [token];
  }

  isAtGroup(): boolean {
    return Array.isArray(this.#tokens[this.#afterSpaces()]);
  }

  optional(open = "[", close = "]", fits = /(?:)/): Token[] | undefined {
    const start = this.#afterSpaces();
    const end = this.#tokens[start] === open ? this.#tokens.indexOf(close, start) : -1;
    const content = end < 0 ? undefined : this.#tokens.slice(start + 1, end);
    if (!content || !fits.test(sourceOf(content))) return undefined;
    this.#at = end + 1;
    return content;
  }

  /** Takes arguments by a signature such as "omm", and gives those that are mandatory. */
  arguments(signature: string): Token[][] {
    if (signature.startsWith("o") || Array.isArray(this.#tokens[this.#at + 1])) this.skipStar();
    return [...signature].flatMap((kind) => {
      if (kind === "m") return [this.argument()];
      if (kind === "p") this.optional("(", ")");
      else this.optional();
      return [];
    });
  }

  /** Passes a length such as -1.5em. */
  skipLength(): void {
    const ahead = this.#tokens
      .slice(this.#at, this.#at + 16)
      .map((token) => (typeof token === "string" && token.length === 1 ? token : "?"));
    this.#at += /^ ?[-+]?[\d.]+ ?[a-z]{2}/.exec(ahead.join(""))?.[0].length ?? 0;
  }

  rest(): Token[] {
    return this.#tokens.slice(this.#at);
  }

  #afterSpaces(): number {
    let at = this.#at;
    while (this.#tokens[at] === " ") at++;
    return at;
  }
}

/** Tokens as they were typed, near enough to read a name or a number. */
export function sourceOf(tokens: readonly Token[]): string {
  return tokens
    .map((token) => (typeof token === "string" ? token : Array.isArray(token) ? sourceOf(token) : ""))
    .join("");
}

export function parse(source: string): Token[] {
  return withEnvironments(withMacrosExpanded(grouped(source)));
}

function grouped(source: string): Token[] {
  const open: Token[][] = [[]];
  for (const [token, word] of source.matchAll(/(\\[a-zA-Z@]+)\s*|\\.|\s+|./gsu)) {
    const group = open.at(-1) as Token[];
    if (token === "{") open.push(group[group.push([]) - 1] as Token[]);
    else if (token !== "}") group.push(word ?? token.replace(/\s+/, " "));
    else if (open.length > 1) open.pop();
  }
  return open[0] as Token[];
}

interface Macro {
  count: number;
  /** The first argument's default, where it is optional. */
  fallback?: Token[];
  body: Token[];
}

const DEFINES = /^\\((re)?newcommand|providecommand|DeclareRobustCommand|DeclareSIUnit|DeclareMathOperator)$/;
/** A document may redefine these for their looks, but they keep their sense. */
const FIXED =
  /^\\(begin|end|caption|title|\\|hline|(top|mid|bottom)rule|multi(row|column)|tnote|ce|num|si|SI|cite|footnote|textsuperscript|pm|times)$/;
const DEEPEST = 16;

/** Puts in the bodies of a document's own commands. That is substitution only: nothing is evaluated. */
function withMacrosExpanded(document: readonly Token[]): Token[] {
  const macros = new Map<string, Macro>();
  let spent = 0;
  const filled = (body: readonly Token[], values: readonly Token[][]): Token[] => {
    spent += body.length + 1;
    if (spent > PAPER_LIMITS.expansions)
      throw pastPaperLimit("Its own commands give", PAPER_LIMITS.expansions, "tokens", "See whether one calls itself");
    return body.flatMap((token, at): Token[] => {
      if (body[at - 1] !== "#") return token === "#" ? [] : [Array.isArray(token) ? filled(token, values) : token];
      return filled(values[Number(token) - 1] ?? [], []);
    });
  };
  const expand = (tokens: readonly Token[], calling: readonly string[]): Token[] => {
    const [cursor, result] = [new Cursor(tokens), [] as Token[]];
    for (let token = cursor.next(); token !== undefined; token = cursor.next()) {
      const macro =
        typeof token === "string" && !calling.includes(token) && calling.length < DEEPEST && macros.get(token);
      if (typeof token !== "string") result.push(Array.isArray(token) ? expand(token, calling) : token);
      else if (macro) {
        const first = macro.fallback ? [cursor.optional() ?? macro.fallback] : [];
        const rest = Array.from({ length: macro.count - first.length }, () => expand(cursor.argument(), calling));
        for (const one of expand(filled(macro.body, [...first, ...rest]), [...calling, token])) result.push(one);
      } else if (DEFINES.test(token) || /^\\[gex]?def$/.test(token)) {
        const [name, defined] = definition(token, cursor);
        if (name === "\\thetable") result.push(name, defined.body);
        else if (!FIXED.test(name)) macros.set(name, defined);
      } else if (/^\\((re)?newenvironment|newcolumntype)$/.test(token))
        cursor.arguments(token.endsWith("type") ? "mom" : "moomm");
      else result.push(token);
    }
    return result;
  };
  return expand(document, []);
}

function definition(command: string, cursor: Cursor): [name: string, macro: Macro] {
  const name = sourceOf(cursor.arguments("om")[0] ?? []).trim();
  let count = Math.min(9, Number(sourceOf(cursor.optional() ?? [])) || 0);
  const fallback = cursor.optional();
  if (command.endsWith("def"))
    for (let token: Token | undefined = ""; token !== undefined && !cursor.isAtGroup(); ) {
      token = cursor.next();
      if (token === "#" && count < 9) count++;
    }
  return [name, { count, fallback, body: cursor.argument() }];
}

function withEnvironments(tokens: readonly Token[]): Token[] {
  const cursor = new Cursor(tokens);
  const open: Environment[] = [{ name: "", body: [] }];
  for (let token = cursor.next(); token !== undefined; token = cursor.next()) {
    const { body } = open.at(-1) as Environment;
    if (token === "\\begin") {
      open.push({ name: sourceOf(cursor.argument()), body: [] });
      body.push(open.at(-1) as Environment);
    } else if (token === "\\end") {
      const name = sourceOf(cursor.argument());
      const at = open.findLastIndex((one) => one.name === name);
      if (at > 0) open.length = at;
    } else body.push(Array.isArray(token) ? withEnvironments(token) : token);
  }
  const cut = open.find(({ name }) => /tabul|longtab/.test(name));
  if (cut)
    throw unreadablePaper(
      `A ${cut.name} has no \\end{${cut.name}}. See whether the file is cut short, or a brace is missing.`,
    );
  return open[0]?.body ?? [];
}
