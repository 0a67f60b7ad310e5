# Tests against a real coordinator and worker, which are stopped whether or not the tests pass.
trap 'node scripts/trino/cluster.mjs stop' EXIT
node scripts/trino/cluster.mjs start --quick
npx vitest run --project trino
