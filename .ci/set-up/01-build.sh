# The one build that all steps share.
node scripts/set-up.mjs

# The corpus is not part of the repository. Where it lies beside the checkout, the steps use this catalog of it.
if [ -d ../shared/corpus ]; then
  node dist/cli/main.js add ../shared/corpus --catalog "$corpus_catalog" --json >"$scratch/added.json"
  node -e '
    const { tables } = JSON.parse(require("node:fs").readFileSync(process.argv[1], "utf8"));
    const withData = tables.filter((table) => table.hasData);
    const found = [withData.length, withData.reduce((sum, table) => sum + table.rows, 0), tables.length - withData.length];
    require("node:assert").deepStrictEqual(found, [20, 115374, 45]);
  ' "$scratch/added.json"
fi
