import { citation, fraction, LINE_BREAK, noteMark, shownText, struck } from "../marked-text.ts";
import { lowered, raised } from "../scripts.ts";
import { ACCENTS, CHARACTERS, PREFIXES, SILENT_ARGUMENTS, SPACES, STYLES, UNITS } from "./commands.ts";
import { Cursor, isEnvironment, parse, sourceOf, type Token } from "./tokens.ts";

/** What LaTeX prints for some tokens, as marked text. Commands whose output is unknown are added to `unknown`. */
export function markedText(tokens: readonly Token[], unknown: string[] = []): string {
  return printed(tokens, unknown).replaceAll("---", "—").replaceAll("--", "–").replace(/``|''/g, '"').trim();
}

export function plainText(tokens: readonly Token[]): string {
  return shownText(markedText(tokens));
}

/** The same for a formula, which publishers may wrap in a whole document. */
export function mathText(source: string): string {
  return plainText(parse(source.replace(/^.*\\begin\{document\}|\\end\{document\}.*$/gs, "")));
}

type Print = (tokens: readonly Token[] | undefined) => string;

const script = (cursor: Cursor, print: Print): string => raised(print(cursor.argument()).replaceAll(" ", ""));

const WITH_ARGUMENTS: [RegExp, (cursor: Cursor, print: Print) => string][] = [
  [/^(\^|\\textsuperscript)$/, script],
  [/^\\(tnote|tablenotemark|tablefootmark)$/, (cursor, print) => noteMark(script(cursor, print))],
  [/^\\(sout|xout|st|[bx]?cancel|deleted)$/, (cursor, print) => struck(print(cursor.arguments("om")[0]))],
  [/^\\replaced$/, (cursor, print) => print(cursor.arguments("omm")[0])],
  [/^\\(\\|newline|linebreak|par|tabularnewline)$/, () => LINE_BREAK],
  [/^(_|\\textsubscript)$/, (cursor, print) => lowered(print(cursor.argument()))],
  [/^\\footnotemark$/, (cursor, print) => noteMark(raised(print(cursor.optional())))],
  [/^\\(table)?footnote$/, (cursor, print) => citation(` (${print(cursor.arguments("om")[0])})`)],
  [/^\\(online|text|paren|auto)?cite\w*$/, (cursor) => citation(` [${sourceOf(cursor.arguments("oom")[0] ?? [])}]`)],
  [/^\\([dt]|nice|s)?frac$/, (cursor, print) => fraction(print(cursor.argument()), print(cursor.argument()))],
  [/^\\(ce|ch)$/, (cursor, print) => print(chemical(cursor.arguments("om")[0] ?? []))],
  [/^\\num$/, (cursor, print) => numberText(print(cursor.arguments("om")[0]))],
  [/^\\ang$/, (cursor, print) => `${print(cursor.arguments("om")[0])}°`],
  [/^\\(si|unit|pu)$/, (cursor, print) => unitText(cursor.arguments("om")[0] ?? [], print)],
  [/^\\numrange$/, (cursor, print) => cursor.arguments("omm").map(print).join("–")],
  [/^\\(SI|qty)$/, (cursor, print) => quantityText(cursor.arguments("omom"), print)],
  [/^\\(SI|qty)range$/, (cursor, print) => quantityText(cursor.arguments("ommm"), print)],
];

function printed(tokens: readonly Token[], unknown: string[]): string {
  const cursor = new Cursor(tokens);
  const print: Print = (inner = []) => printed(inner, unknown);
  let text = "";
  for (let token = cursor.next(); token !== undefined; token = cursor.next()) {
    if (typeof token === "string") text += tokenText(token, cursor, print, unknown);
    else if (!isEnvironment(token)) text += print(token);
    else {
      const body = new Cursor(token.body);
      if (/^(tabular|array|minipage)/.test(token.name)) body.arguments("om");
      text += ` ${print(body.rest())} `;
    }
  }
  return text;
}

function tokenText(token: string, cursor: Cursor, print: Print, unknown: string[]): string {
  if (token === "$") return "";
  if (SPACES.test(token)) return " ";
  if (!/^[\\^_]/.test(token)) return token;
  const [character, accent, silent] = [CHARACTERS.get(token), ACCENTS.get(token), SILENT_ARGUMENTS.get(token)];
  if (character) return token === "\\pm" ? " ± " : character;
  if (accent) return (print(cursor.argument()) + accent).normalize("NFC");
  const reader = WITH_ARGUMENTS.find(([pattern]) => pattern.test(token))?.[1];
  if (reader) return reader(cursor, print);
  if (silent) cursor.arguments(silent);
  else if (/^\\(kern|[hv]skip)$/.test(token)) cursor.skipLength();
  else if (!STYLES.test(token)) {
    unknown.push(token);
    // It may be a sign, so it never vanishes from a number.
    if (!cursor.isAtGroup()) return token;
  }
  return "";
}

function numberText(typed: string): string {
  return typed
    .replace("+-", " ± ")
    .replace(
      /(\d?) ?[eEdD]\+?(-?\d+)\s*$/,
      (_, digit: string, power: string) => `${digit && `${digit} × `}10${raised(power)}`,
    );
}

function quantityText(parts: readonly Token[][], print: Print): string {
  const numbers = parts.slice(0, -1).map((part) => numberText(print(part)));
  return `${numbers.join("–")} ${unitText(parts.at(-1) ?? [], print)}`;
}

/** siunitx writes \kilo\joule\per\mole as kJ mol⁻¹. */
function unitText(tokens: readonly Token[], print: Print): string {
  if (!tokens.some((token) => UNITS.has(String(token)) || PREFIXES.has(String(token))))
    return print(tokens).replace(/(?<=\D)\.(?=\D)/g, " ");
  const cursor = new Cursor(tokens);
  const factors: { name: string; power: number }[] = [];
  let [prefix, power] = ["", 1];
  for (let token = cursor.next(); token !== undefined; token = cursor.next()) {
    const [name, last] = [String(token), factors.at(-1) ?? { power: 1 }];
    if (name === "\\per" || name === "/") power = -power;
    else if (name === "\\square" || name === "\\cubic") power *= name === "\\square" ? 2 : 3;
    else if (name === "\\squared" || name === "\\cubed") last.power *= name === "\\squared" ? 2 : 3;
    else if (name === "\\tothe" || name === "^") last.power *= Number(sourceOf(cursor.argument()));
    else if (PREFIXES.has(name)) prefix += PREFIXES.get(name);
    else if (/^[a-zA-Z]$/.test(name)) {
      let letters = name;
      while (/^[a-zA-Z]$/.test(String(cursor.rest()[0]))) letters += cursor.next();
      factors.push({ name: prefix + letters, power });
      [prefix, power] = ["", 1];
    } else if (!/^[ .~]$/.test(name)) {
      factors.push({ name: prefix + (UNITS.get(name) ?? print([token])), power });
      [prefix, power] = ["", 1];
    }
  }
  return factors.map(({ name, power }) => name + (power === 1 ? "" : raised(String(power)))).join(" ");
}

/** mhchem lowers the numbers in a formula, and raises its charge. */
function chemical(tokens: readonly Token[]): Token[] {
  const typed = (list: readonly Token[]): string =>
    list
      .map((token) =>
        Array.isArray(token) ? `{${typed(token)}}` : typeof token === "string" ? token.replace(/^\\\w+/, "$& ") : "",
      )
      .join("");
  return parse(
    typed(tokens)
      .replace(/<=>|<->/g, "⇌")
      .replaceAll("->", "→")
      .replace(/\^(\d*[+-]|\d+)/g, "^{$1}")
      .replace(/(?<=[A-Za-z)\]])\d+(\.\d+)?/g, "_{$&}")
      .replace(/(?<=[A-Za-z)\]}])[+-](?=$|[ (])/g, "^{$&}"),
  );
}
