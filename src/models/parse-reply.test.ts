import fc from "fast-check";
import { expect, test } from "vitest";
import { z } from "zod";
import { extractCode, parseJsonReply } from "./parse-reply.ts";

const choice = z.object({ table: z.string(), sure: z.boolean().nullish() });

test.each([
  ['{"table": "a"}', { table: "a" }],
  ['Here it is:\n```json\n{"table": "a"}\n```\nI left out {"table": "b"}.', { table: "a" }],
  ['```json {"table": "a"} ```', { table: "a" }],
  ['<think>Perhaps {"table": "b"}</think>{"table": "a"}', { table: "a" }],
  ['Perhaps {"table": "b"}\n</think>\n{"table": "a"}', { table: "a" }],
  ["It's this: {'table': \"Smith's}\", 'sure': True,}", { table: "Smith's}", sure: true }],
  ["{table: 'a', sure: None} // [1]", { table: "a", sure: null }],
  ['Not {"table": "b"} but {"table": "a"}, see [2].', { table: "a" }],
  ['For yields in [0, 100) use:\n{"table": "a"}', { table: "a" }],
  ['<think>{"table": "b"}', undefined],
  ['{"table": "a", "sure": tr', undefined],
  ['{"rejected": {"table": "b"}, "table": "', undefined],
  ['{"table": 3}', undefined],
  ["Table a.", undefined],
])("reads %j", (reply, expected) => {
  expect(parseJsonReply(reply, choice)).toEqual(expected);
});

test("finds any object amid prose, and never throws", () => {
  const prose = fc.stringMatching(/^[a-z '.,:\n]*$/);
  fc.assert(
    fc.property(prose, fc.string(), prose, (before, table, after) => {
      expect(parseJsonReply(before + JSON.stringify({ table }) + after, choice)).toEqual({ table });
    }),
  );
  for (const noise of ["[", "{'", "[]", "```\n", "</think>"]) {
    expect(parseJsonReply(noise.repeat(50_000), choice)).toBeUndefined();
  }
});

const CODE = "def get_answer():\n    return 1";

test.each([
  [`\`\`\`python\n${CODE}\n\`\`\`\nUse it so:\n\`\`\`python\nprint(get_answer())\n\`\`\``, CODE],
  [`\`\`\`\nimport pandas as pd\n\`\`\`\nThen:\n\`\`\`py\n${CODE}`, `import pandas as pd\n${CODE}`],
  [`1. Write:\n  \`\`\`python\n${CODE.replace(/^/gm, "  ")}\n  \`\`\``, CODE],
  [`Sure.\nimport os\n${CODE}\n\nThis function returns one.`, `import os\n${CODE}`],
  [JSON.stringify({ code: CODE }), CODE],
  [`<think>\n${CODE}\n</think>I cannot.`, undefined],
  ["```python\nprint(1)\n```", undefined],
])("extracts code from %j", (reply, expected) => {
  expect(extractCode(reply)).toBe(expected);
});
