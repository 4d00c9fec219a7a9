"""Prints a file of locales/ as translate-toolkit saves it. Weblate reads and saves files with it."""

import sys
from pathlib import Path

from translate.storage.jsonl10n import I18NextV4File

path = Path(sys.argv[1])
store = I18NextV4File()
store.settargetlanguage(path.stem)
store.parse(path.read_bytes())
for unit in store.units:
    # Setting a text is what the tool does when a translator confirms it.
    unit.target = unit.target
sys.stdout.buffer.write(bytes(store))
