"""Prints, as JSON, what a sandbox must hold for this Python to import pandas."""

import json
import os
import sys

import pandas

loaded = [getattr(module, "__file__", None) or "" for module in list(sys.modules.values())]
# A folder from which pandas loaded nothing, such as a project installed for editing, stays outside.
used = [path for path in sys.path[1:] if any(file.startswith(path + os.sep) for file in loaded)]
standard = [path for path in sys.path[1:] if os.path.basename(path) in ("lib-dynload", "DLLs")]
description = {
    "executable": os.path.realpath(sys.executable),
    "version": sys.version.split()[0],
    "pandas": pandas.__version__,
    "prefixes": [sys.base_prefix, sys.prefix],
    "importPaths": [path for path in sys.path[1:] if path in used or path in standard],
}
print(json.dumps(description))
