# Holds the wording check to its bounds on the published records, where the corpus is at hand.
if [ -d ../shared/corpus ]; then
  audit_catalog=$(mktemp -d)
  node dist/cli/main.js add ../shared/corpus --catalog "$audit_catalog" >/dev/null
  node scripts/audit-figures.mjs ../shared/corpus "$audit_catalog"
  rm -rf "$audit_catalog"
fi
