#!/usr/bin/env python3
"""Writes the samples with Python's own plistlib and json, so that another program's output is what is tested."""
import base64
import datetime
import json
import pathlib
import plistlib

here = pathlib.Path(__file__).parent
project = here.parents[2]


def write_plist(name, value, form):
    (here / name).write_bytes(plistlib.dumps(value, fmt=form, sort_keys=False))


game = {
    "zebra": "first",
    "items": [{"name": "Épée <1>", "price": 12.5}, {"name": "盾 🛡", "price": 300}, {"name": "درع"}],
    "numbers": [0, -1, 255, 65536, 9007199254740993, -9223372036854775808, 18446744073709551615, 0.1, -2.5e-7, 1 / 3],
    "flags": {"on": True, "off": False},
    "empty": {"text": "", "list": [], "object": {}, "": "no key"},
    "a string of more than fifteen bytes": "two\nlines",
    "many": {f"key {i}": i for i in range(20, 0, -1)},
    "dates": [datetime.datetime(2024, 2, 29, 23, 59, 58), datetime.datetime(1969, 12, 31, 0, 0, 1)],
    "bytes": [b"a", b"ab", bytes(range(200, 256)) * 2],
}
write_plist("game.plist", game, plistlib.FMT_XML)
write_plist("game-binary.plist", game, plistlib.FMT_BINARY)
game["dates"] = [date.isoformat() + "Z" for date in game["dates"]]
game["bytes"] = [base64.b64encode(data).decode() for data in game["bytes"]]
(here / "game.json").write_text(json.dumps(game, ensure_ascii=False, indent=1) + "\n", encoding="utf-8")

for name in "props", "campfire":
    original = plistlib.loads((project / "examples" / "assets" / f"{name}.plist").read_bytes())
    write_plist(f"{name}-binary.plist", original, plistlib.FMT_BINARY)
