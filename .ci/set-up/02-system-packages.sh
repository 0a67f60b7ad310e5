# Debian's programs for the sandbox and browser tests.
if ! command -v bwrap >/dev/null || ! command -v chromium >/dev/null || ! /usr/bin/python3 -c "import pandas, ensurepip" 2>/dev/null; then
  as_root=$([ "$(id -u)" = 0 ] || echo sudo)
  $as_root apt-get update -qq
  $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
    bubblewrap chromium python3-pandas python3-venv fonts-dejavu-core >/dev/null
fi
