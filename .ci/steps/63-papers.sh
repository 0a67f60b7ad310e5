# Holds the extraction of tables from papers to its targets.
if [ -d ../shared/papers ]; then
  python3 ../shared/tools/papers.py ../shared/papers/icdar --min-f1 0.90
  python3 ../shared/tools/papers.py ../shared/papers/articles --min-f1 0.86
  python3 ../shared/tools/papers.py ../shared/papers/articles --suffix .xml --min-f1 0.99
  node scripts/check-paper-numbers.mjs ../shared/papers/articles
fi
