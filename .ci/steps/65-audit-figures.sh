# Holds the wording check to its bounds on the published records, where the corpus is at hand.
if [ -d ../shared/corpus ]; then
  node scripts/audit-figures.mjs ../shared/corpus "$corpus_catalog"
fi
