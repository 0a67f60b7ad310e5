# A sample of every kind of generated question, recomputed from the corpus's own files by pandas.
if [ -d ../shared/corpus ]; then
  work=$scratch/generated
  mkdir "$work"
  # A copy, because templates are stored in the catalog.
  cp -r "$corpus_catalog" "$work/catalog"
  catatqa() { node dist/cli/main.js "$@" --catalog "$work/catalog"; }
  catatqa tables --json >"$work/tables.json"
  catatqa templates draft --kind cross-table --count 2 2>/dev/null
  catatqa templates approve --all
  catatqa generate --out "$work/questions.jsonl" --per-type 250 --unanswerable 60 --unit-conversions 100 --cross-table 40 --no-dataset
  check() { /usr/bin/python3 scripts/check_generated.py "$1" ../shared/corpus/tables --units "$work/tables.json"; }
  check "$work/questions.jsonl"
  catatqa generate --out "$work/hard.jsonl" --profile hard --per-type 100 --no-dataset
  check "$work/hard.jsonl"
  node scripts/hard-figures.mjs "$work/hard.jsonl" "$work/catalog"
  # The check must be able to fail.
  for set in questions hard; do
    grep -m1 '"answer":"true"' "$work/$set.jsonl" | sed 's/"answer":"true"/"answer":"false"/' >"$work/wrong.jsonl"
    if check "$work/wrong.jsonl" | tee "$work/verdict" >/dev/null || ! grep -q "agrees with 0 of 1" "$work/verdict"; then
      echo "A planted wrong answer went unnoticed." && exit 1
    fi
  done
fi
