# Each record of a seeded sample of the published ones must get a score. All 3,270 would take several minutes.
if [ -d ../shared/corpus ]; then
  eval_run=$scratch/published-run
  node dist/cli/main.js eval ../shared/corpus/published/*.jsonl --catalog "$corpus_catalog" --sample 75 --out "$eval_run"
  node -e '
    const { equal, ok } = require("node:assert");
    const { complete, scores, gaps } = require(process.argv[1]);
    ok(complete);
    for (const metric of ["table_acc", "column_acc", "condition_acc", "tool_acc"]) equal(scores.overall[metric].n, 225);
    equal(scores.overall.answer_acc.n + gaps.no_data + gaps.missing_column, 225);
  ' "$eval_run/summary.json"
fi
