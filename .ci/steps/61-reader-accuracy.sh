# The reader is fitted on these checks, so the bounds only catch a change that breaks it. docs/asking.md has its accuracy.
if [ -d ../shared/corpus ]; then
  checks=../shared/corpus/checks
  python3 ../shared/tools/score.py $checks/benchmark.jsonl --catalog "$corpus_catalog" --min-right 0.95 --max-wrong 0.01
  python3 ../shared/tools/score.py $checks/researcher.jsonl --catalog "$corpus_catalog" --min-right 0.76 --max-wrong 0.04
  node dist/cli/main.js add ../shared/corpus/tables --catalog "$scratch/bare" --json >/dev/null
  # Without annotations more tables are searched, so every third check stands for all.
  awk 'NR % 3 == 0' $checks/benchmark.jsonl >"$scratch/third.jsonl"
  python3 ../shared/tools/score.py "$scratch/third.jsonl" --catalog "$scratch/bare" --min-right 0.75 --max-wrong 0.035
  python3 ../shared/tools/untidy.py ../shared/untidy/cases 0.90
  python3 ../shared/tools/untidy.py ../shared/untidy/layouts 0.95
  python3 ../shared/tools/untidy.py ../shared/untidy/real
fi
