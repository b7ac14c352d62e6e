#!/usr/bin/env python3
"""api.json has every public call and its facts, and a call that cannot be bound is listed and does not stop the build."""

import json
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
NEW_HEADER = """/* New calls. */
/* Plain. */
bool coir_sprite_set_glow(coir_node sprite, float glow);
bool coir_sprite_set_opacity(coir_node sprite, float opacity);
bool coir_node_add_blob(coir_node node, const void *blob);
bool coir_node_save(coir_node node, const char *path);
bool coir_node_watch(coir_node node, coir_call_fn *fn, void *user);
void coir_odd(int (*fn)(int));
"""


class Generator(unittest.TestCase):
    api: dict[str, Any]
    coverage: str

    @classmethod
    def setUpClass(cls) -> None:
        with tempfile.TemporaryDirectory() as folder:
            headers = Path(shutil.copytree(ROOT / "include/coir", Path(folder, "coir")))
            (headers / "new.h").write_text(NEW_HEADER)
            flags = ["--headers", str(headers), "--version", "1", "--share", folder, "--sources", folder]
            subprocess.run([sys.executable, "-B", str(ROOT / "bindings/generate/generate.py"), *flags], check=True)
            cls.api = json.loads(Path(folder, "api.json").read_text(encoding="utf-8"))
            cls.coverage = Path(folder, "coverage.txt").read_text(encoding="utf-8")

    def find(self, section: str, name: str, part: str = "") -> dict[str, Any]:
        owner: dict[str, Any] = next(one for one in self.api[section] if one["name"] == name)
        parts: list[dict[str, Any]] = owner.get("parameters", []) + owner.get("fields", []) + owner.get("values", [])
        return next(one for one in parts if one["name"] == part) if part else owner

    def test_it_has_every_name_that_the_headers_declare(self) -> None:
        text = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "include/coir").glob("*.h"))
        text = re.sub(r"/\*.*?\*/", "", text, flags=re.DOTALL)
        found = {one["name"] for section in self.api.values() if isinstance(section, list) for one in section}
        found |= {value["name"] for enum in self.api["enums"] for value in enum["values"]}
        self.assertEqual(set(re.findall(r"\b(?:coir|COIR)_\w+", text)) - found, set())

    def test_it_has_the_facts(self) -> None:
        self.assertEqual(self.find("structs", "coir_triangles_desc", "indices")["count"], "index_count")
        self.assertEqual(self.find("structs", "coir_binding_desc", "sources")["length"], 8)
        self.assertEqual(self.find("structs", "coir_anchor_desc", "edges")["flags"], "coir_anchor_edge")
        self.assertIn("COIR_EVENT_KEY_UP", self.find("structs", "coir_event", "key")["events"])
        self.assertEqual(self.find("functions", "coir_physics_cast_ray", "hits")["role"], "out_array")
        self.assertEqual(self.find("functions", "coir_action_call", "cleanup")["role"], "cleanup")
        self.assertTrue(self.find("functions", "coir_director_push", "transition")["nullable"])
        self.assertNotIn("nullable", self.find("functions", "coir_director_push", "scene"))
        self.assertEqual(self.find("functions", "coir_body_kind_of")["gets"], self.find("functions", "coir_body_set_kind")["sets"])
        self.assertEqual(self.find("enums", "coir_key", "COIR_KEY_B"), {"name": "COIR_KEY_B", "value": 5, "short": "b"})

    def test_a_comment_goes_to_what_it_describes(self) -> None:
        self.assertEqual(self.find("functions", "coir_sprite_set_opacity")["doc"], "Plain.")
        self.assertEqual(self.find("functions", "coir_node_set_position")["doc"], "")
        self.assertEqual(self.find("structs", "coir_collider", "radius")["doc"], "of a circle")
        self.assertNotIn("doc", self.find("structs", "coir_collider", "points"))

    def test_a_new_call_is_bound_or_has_its_reason(self) -> None:
        self.assertIn("bound\tcoir_sprite_set_glow\tsprite.glow\n", self.coverage)
        for reason in (
            "coir_sprite_set_opacity: sprite.opacity clashes with node.opacity",
            "coir_node_add_blob: Lua has no value for `const void *`",
            "coir_node_save: `path` may be any path on the disk",
            "coir_node_watch: a callback has no `user` and `cleanup`",
            "new.h: cannot read `void coir_odd(int (*fn)(int))`",
        ):
            self.assertIn(f"UNBOUND\t{reason}\n", self.coverage)


if __name__ == "__main__":
    unittest.main()
