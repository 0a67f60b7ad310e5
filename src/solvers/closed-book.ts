import { z } from "zod";
import { parseJsonReply, withoutThinking } from "../models/parse-reply.ts";
import { numberOf } from "../notation/values.ts";
import type { Prompts } from "./prompts.ts";
import { malformed } from "./replies.ts";
import type { Solver } from "./solver.ts";
import { toAnswer } from "./to-answer.ts";
import { prompt } from "./tools/prompted.ts";

const replySchema = z.looseObject({}).refine((reply) => "answer" in reply);

/** The question alone, to show whether a model has memorized the answers. */
export function closedBookSolver(prompts: Prompts): Solver {
  return {
    isClosedBook: true,
    async solve({ question }, context) {
      const reply = await prompt({ ...context, prompts }, "closed-book", { question });
      const { answer } = parseJsonReply(reply, replySchema) ?? { answer: bareAnswer(reply) };
      return answer === null ? { declined: "The model said that it cannot answer." } : { answer: toAnswer(answer) };
    },
  };
}

/** A reply that is nothing but a number or a verdict needs no JSON around it. */
function bareAnswer(reply: string): number | boolean {
  const text = withoutThinking(reply).replace(/\.$/, "");
  const answer = /^(true|yes|false|no)$/i.test(text) ? /^[ty]/i.test(text) : numberOf(text);
  if (answer === undefined) throw malformed(reply, "answer");
  return answer;
}
