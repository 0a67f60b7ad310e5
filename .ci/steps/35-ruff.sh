[ -x .cache/ruff/bin/ruff ] || { python3 -m venv .cache/ruff && .cache/ruff/bin/pip install --quiet ruff; }
.cache/ruff/bin/ruff check .
