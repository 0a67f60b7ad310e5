import { functionNamed } from "../functions.ts";
import type { Expression } from "../tree.ts";
import { KEYWORDS } from "./formula-parser.ts";

/** The name in `let` of an inner value. */
export type Refer = (inner: Extract<Expression, { kind: "scalar" | "exists" }>) => string;

/** The formula that reads back as this expression. A part that binds less than `outer` is put in brackets. */
export function printFormula(expression: Expression, refer: Refer, outer = 0): string {
  const list = (parts: Expression[]): string => parts.map((part) => printFormula(part, refer)).join(", ");
  switch (expression.kind) {
    case "column": {
      const { name } = expression;
      return /^[A-Za-z_]\w*$/.test(name) && !KEYWORDS.has(name.toLowerCase()) && name.toLowerCase() !== "distinct"
        ? name
        : `\`${name.replaceAll("`", "``")}\``;
    }
    case "position":
      return "position()";
    case "value": {
      const { value, unit } = expression;
      return `${typeof value === "number" ? value : `'${value.replaceAll("'", "''")}'`}${unit ? ` [${unit}]` : ""}`;
    }
    case "scalar":
      return `$${refer(expression)}`;
    case "exists":
      return `exists($${refer(expression)})`;
    case "aggregate": {
      const { name, of, where } = expression;
      return `${name}(${[list(of), where && `where ${printFormula(where, refer)}`].filter(Boolean).join(" ")})`;
    }
    case "call": {
      const { name, of } = expression;
      const binds = functionNamed(name)?.binds;
      if (!binds) return `${name}(${list(of)})`;
      const parts = of.map((part, at) => printFormula(part, refer, at === 0 && binds > 4 ? binds : binds + 1));
      const text = name === "not" ? `not ${parts[0]}` : parts.join(` ${name} `);
      return outer > binds ? `(${text})` : text;
    }
  }
}
