# The reader is fitted on these checks, so the bounds only catch a change that breaks it. docs/asking.md has its accuracy.
if [ -d ../shared/corpus ]; then
  checks=../shared/corpus/checks
  python3 ../shared/tools/score.py $checks/benchmark.jsonl --catalog "$corpus_catalog" --min-right 0.86 --max-wrong 0.03
  python3 ../shared/tools/score.py $checks/researcher.jsonl --catalog "$corpus_catalog" --min-right 0.65 --max-wrong 0.04
  python3 ../shared/tools/untidy.py ../shared/untidy/cases 0.80
  python3 ../shared/tools/untidy.py ../shared/untidy/layouts 0.85
  python3 ../shared/tools/untidy.py ../shared/untidy/real
fi
