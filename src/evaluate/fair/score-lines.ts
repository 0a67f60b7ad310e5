// The program that a dataset folder carries as score.mjs, so that other harnesses score as `eval` does.
// For each line of {"reply", "expected"} on standard input, it prints 1 or 0.
import { createInterface } from "node:readline";
import { toAnswer } from "../../solvers/to-answer.ts";
import { isFairlyRight } from "./fair.ts";

for await (const line of createInterface({ input: process.stdin })) {
  const { reply, expected } = JSON.parse(line);
  console.log(Number(isFairlyRight(toAnswer(reply), expected)));
}
