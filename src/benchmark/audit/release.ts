import { counted } from "../../support/words.ts";
import type { Recomputed } from "./recompute.ts";

const LEAST_SIGNS = 2;
const SHARE_OF_SIGNS = 0.05;
const LEAST_UNEXPLAINED = 5;
const SHARE_UNEXPLAINED = 0.6;

/** How one table's records have fared, which shows whether the stored table is the one that they were made from. */
export class ReleaseEvidence {
  #checked = 0;
  #signs = 0;
  #unexplained = 0;
  #confirmed = 0;
  #example = "";
  #lostColumn = "";

  add(recomputed: Recomputed, isLayoutOnly: boolean): void {
    if (recomputed.outcome === "unchecked") return;
    if (recomputed.outcome === "foreign" && recomputed.isColumn) {
      this.#lostColumn = recomputed.sign;
      return;
    }
    if (recomputed.outcome === "agrees") this.#confirmed++;
    this.#checked++;
    const sign = "sign" in recomputed ? recomputed.sign : undefined;
    if (sign) this.#signs++;
    this.#example ||= sign ?? "";
    if (recomputed.outcome === "differs" && !recomputed.explanation && isLayoutOnly) this.#unexplained++;
  }

  /** Why the table seems to be another release, if it does. */
  get doubt(): string | undefined {
    const of = `of ${counted(this.#checked, "record")}`;
    if (this.#signs >= LEAST_SIGNS && this.#signs >= SHARE_OF_SIGNS * this.#checked) {
      return `${this.#signs} ${of} hold values that it lacks (${this.#example})`;
    }
    if (this.#unexplained >= LEAST_UNEXPLAINED && this.#unexplained > SHARE_UNEXPLAINED * this.#checked) {
      return `${this.#unexplained} ${of} differ from it, by no known mistake`;
    }
    // A lost column says nothing of the cells in the others, once some record has confirmed them.
    return (this.#confirmed === 0 && this.#lostColumn) || undefined;
  }
}
