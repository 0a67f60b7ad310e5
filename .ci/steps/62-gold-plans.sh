# The engine alone must give every expected answer of the corpus, where that is at hand.
if [ -d ../shared/corpus ]; then
  node scripts/check-gold-plans.mjs ../shared/corpus/checks/benchmark.jsonl "$corpus_catalog"
fi
