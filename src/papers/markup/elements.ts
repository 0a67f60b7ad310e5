import { citation, fraction, LINE_BREAK, noteMark, shownText, struck } from "../marked-text.ts";
import { lowered, raised } from "../scripts.ts";

/** An element's name without its namespace. */
export function nameOf(node: Node): string {
  return node.nodeName.slice(node.nodeName.indexOf(":") + 1).toLowerCase();
}

export function childrenNamed(parent: Element | null | undefined, ...names: string[]): Element[] {
  return [...(parent?.children ?? [])].filter((child) => names.includes(nameOf(child)));
}

/** The outermost descendants with one of these names. */
export function findAll(parent: Element | null | undefined, ...names: string[]): Element[] {
  return [...(parent?.children ?? [])].flatMap((child) =>
    names.includes(nameOf(child)) ? child : findAll(child, ...names),
  );
}

/** linkedom keeps the case of attribute names, and old pages write them in capitals. */
export function attribute(element: Element, name: string): string | null {
  return element.getAttribute(name) ?? element.getAttribute(name.toUpperCase());
}

const BLOCKS = /^(br|break|p|div|li|list-item|title|label|td|th)$/;

/** The text of HTML, JATS or MathML, with its superscripts and subscripts. */
export function textOf(node: Node | undefined): string {
  return node ? shownText(markedText(node)) : "";
}

export function markedText(node: Node): string {
  const name = nameOf(node);
  if (name === "#text" || name === "#cdata-section") return node.textContent ?? "";
  if (/^(#comment|script|style|annotation|alt-text|mphantom)$/.test(name)) return "";
  const element = node as Element;
  const style = element.getAttribute?.("style") ?? "";
  if (/display: *none/i.test(style)) return "";
  if (name === "alternatives")
    return markedText(
      childrenNamed(element, "math")[0] ?? element.firstElementChild ?? element.ownerDocument.createTextNode(""),
    );
  if (/^m(sub|sup|subsup|frac)$/.test(name)) {
    const [base = "", first = "", second = ""] = [...element.children].map(textOf);
    if (name === "mfrac") return fraction(base, first);
    return base + (name === "msup" ? raised(first) : lowered(first) + raised(second));
  }
  const text = [...node.childNodes].map(markedText).join("");
  const isStruck =
    /^(s|strike|del)$/.test(name) || (name === "menclose" && /strike/.test(attribute(element, "notation") ?? ""));
  if (isStruck || /line-through/i.test(style)) return struck(text);
  if (name === "xref") return referenceText(element, text);
  if (name === "sup" || /vertical-align: *super/i.test(style))
    return findAll(element, "a").length > 0 || nameOf(node.parentNode ?? node) === "a"
      ? citation(raised(text))
      : raised(text);
  if (name === "msqrt") return `√(${text})`;
  if (name === "mfenced") return `${attribute(element, "open") ?? "("}${text}${attribute(element, "close") ?? ")"}`;
  if (name === "sub" || name === "inf" || /vertical-align: *sub/i.test(style)) return lowered(text);
  return BLOCKS.test(name) ? LINE_BREAK + text + LINE_BREAK : text;
}

function referenceText(reference: Element, text: string): string {
  const kind = reference.getAttribute("ref-type") ?? "";
  if (/fn$/.test(kind)) return noteMark(raised(text));
  // One that follows a number must not become more of its digits.
  const shown = /^\d/.test(text) && /\d$/.test(reference.previousSibling?.textContent ?? "") ? raised(text) : text;
  return kind === "bibr" ? citation(shown) : shown;
}
