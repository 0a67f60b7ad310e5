import { lowered, raised, singleSpaced } from "../scripts.ts";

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
  return node ? singleSpaced(markedText(node)) : "";
}

function markedText(node: Node): string {
  const name = nameOf(node);
  if (name === "#text" || name === "#cdata-section") return node.textContent ?? "";
  if (/^(#comment|script|style|annotation|alt-text)$/.test(name)) return "";
  const element = node as Element;
  if (name === "alternatives")
    return markedText(
      childrenNamed(element, "math")[0] ?? element.firstElementChild ?? element.ownerDocument.createTextNode(""),
    );
  if (/^m(sub|sup|subsup|frac)$/.test(name)) {
    const [base = "", first = "", second = ""] = [...element.children].map(textOf);
    if (name === "mfrac") return `${base}/${first}`;
    return base + (name === "msup" ? raised(first) : lowered(first) + raised(second));
  }
  const text = [...node.childNodes].map(markedText).join("");
  if (name === "sup" || (name === "xref" && /fn$/.test(element.getAttribute("ref-type") ?? ""))) return raised(text);
  // A citation that follows a number must not become more of its digits.
  if (name === "xref" && /^\d/.test(text) && /\d$/.test(node.previousSibling?.textContent ?? "")) return raised(text);
  return name === "sub" || name === "inf" ? lowered(text) : BLOCKS.test(name) ? ` ${text} ` : text;
}
