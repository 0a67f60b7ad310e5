# Holds the accuracy of `ask`, a little under the figures in docs/asking.md.
if [ -d ../shared/corpus ]; then
  checks=../shared/corpus/checks
  node dist/cli/main.js add ../shared/corpus/tables --catalog "$scratch/bare" --json >/dev/null
  python3 ../shared/tools/score.py $checks/benchmark.jsonl --catalog "$corpus_catalog" --min-right 0.95 --max-wrong 0.01
  python3 ../shared/tools/score.py $checks/benchmark.jsonl --catalog "$scratch/bare" --min-right 0.75 --max-wrong 0.035
  python3 ../shared/tools/score.py $checks/researcher.jsonl --catalog "$corpus_catalog" --min-right 0.90 --max-wrong 0.02
  python3 ../shared/tools/untidy.py ../shared/untidy/cases 0.90
  python3 ../shared/tools/untidy.py ../shared/untidy/real
fi
