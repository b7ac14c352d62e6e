#!/usr/bin/env bash
# The test of the manual's Lua samples fails those that it should, at their lines. Usage: lua_extraction.sh COIR
set -euo pipefail

samples=$(cd "$(dirname "$0")" && pwd)/lua_samples.py
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'echo "failed at line $LINENO" >&2; cat said >&2' ERR
cd "$work"

cat >page.md <<'END'
```lua
scene:after(3, function() error("late") end)
```
<!-- lua fails: other words -->
```lua
error("these words")
```
<!-- lua check: assert(lives == 2) -->
```lua
local lives = 3
```
<!-- lua file: lib/one.lua -->
```lua
return 1
```
<!-- lua local one = require("lib.one") -->
- In a list:
  ```lua
  assert(one == 1 and scene.alive)
  ```
END
if python3 "$samples" "$1" page.md >said; then exit 1; fi
[[ $(grep -o '^page.md:[0-9]*' said | xargs) == 'page.md:1 page.md:5 page.md:9' ]]
grep -qx '2 of 5 samples run' said
