rm -rf "${corpus_scratch:-}"
