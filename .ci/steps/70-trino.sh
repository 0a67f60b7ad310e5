# Tests against a real coordinator and worker. The subshell stops them whether or not the tests pass.
(
  trap 'node scripts/trino/cluster.mjs stop' EXIT
  node scripts/trino/cluster.mjs start --quick
  npx vitest run --project trino
  if [ -d ../shared/corpus ]; then node scripts/trino/compare-corpus.mjs ../shared "$corpus_catalog"; fi
)
