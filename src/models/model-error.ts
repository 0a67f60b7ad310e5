import { CatatqaError } from "../support/errors.ts";
import type { Completion } from "./model.ts";

/**
 * Every request that is not answered ends in one of these.
 * - `transient`: retries ran out. Never a wrong answer: leave it for a resumed run.
 * - `fatal`: the run cannot go on. Waiting requests fail with the same error, unsent.
 * - `too_large`, `cut_off`, `refused`, `empty`, `malformed`: this request's final outcome, counted apart.
 */
const FAILURE_KINDS = ["transient", "fatal", "too_large", "cut_off", "refused", "empty", "malformed"] as const;
export type FailureKind = (typeof FAILURE_KINDS)[number];

const KIND_OF_REASON = {
  rate_limit: "transient",
  overload: "transient",
  network: "transient",
  timeout: "transient",
  bad_reply: "transient",
  rejected: "transient",
  key: "fatal",
  quota: "fatal",
  unknown_model: "fatal",
  unreachable: "fatal",
  context: "too_large",
  prompt_cut: "too_large",
  output_limit: "cut_off",
  refusal: "refused",
  no_text: "empty",
  bad_tool_call: "malformed",
} as const satisfies Record<string, FailureKind>;
export type FailureReason = keyof typeof KIND_OF_REASON;

export interface FailureDetails {
  status?: number;
  /** How long the endpoint asked us to wait. */
  waitMilliseconds?: number;
  /** Set where the endpoint said that another attempt is useless. */
  final?: boolean;
  /** A parameter of the request that the endpoint refused. */
  parameter?: string;
  /** The unusable reply, where one came: it has a cost, and belongs in a log. Never score its text. */
  completion?: Completion;
}

/** A request that was not answered. Its message never holds a key. */
export class ModelError extends CatatqaError {
  override readonly name: string = "ModelError";
  readonly kind: FailureKind;

  constructor(
    readonly reason: FailureReason,
    message: string,
    readonly details: FailureDetails = {},
  ) {
    super(`model_${KIND_OF_REASON[reason]}`, message);
    this.kind = KIND_OF_REASON[reason];
  }
}
