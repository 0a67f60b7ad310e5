import { CatatqaError } from "../support/errors.ts";
import { grouped } from "../support/words.ts";
import type { Tokens } from "./run-format.ts";

export interface Budget {
  /** The most tokens, in and out, over all sittings of the run. */
  tokenBudget?: number;
  /** The same in money, at `price`. */
  costBudget?: number;
  /** The price of a million input tokens and of a million output tokens. */
  price?: Tokens;
}

export function costOf({ input, output }: Tokens, price: Tokens): number {
  return (input * price.input + output * price.output) / 1e6;
}

export function checkBudget({ costBudget, price }: Budget): void {
  if (costBudget === undefined || price) return;
  throw new CatatqaError("usage", "A cost budget needs the model's prices. Add --price IN,OUT, per million tokens.");
}

/** Throws where nothing is left for another request. */
export function requireBudget(spent: Tokens, { tokenBudget, costBudget, price }: Budget): void {
  const spentUp = (what: string, option: string): CatatqaError =>
    new CatatqaError("budget", `The budget of ${what} is spent. Raise ${option} to go on.`);
  if (tokenBudget !== undefined && spent.input + spent.output >= tokenBudget) {
    throw spentUp(`${grouped(tokenBudget)} tokens`, "--token-budget");
  }
  if (costBudget !== undefined && price && costOf(spent, price) >= costBudget) {
    throw spentUp(String(costBudget), "--cost-budget");
  }
}
