"""`coir pack`, with small stand-ins for the runtimes. tests/packaging, tests/windows and tests/web play real zips."""
import base64
import hashlib
import html
import json
import os
import random
import re
import resource
import shutil
import signal
import struct
import subprocess
import unittest
import zipfile
import zlib

from rig import COIR, Case, script

VERSION = subprocess.run([COIR, "--version"], capture_output=True, text=True, check=True).stdout.split()[1]
WEB = {
    "index.html": '<title>@@title@@</title><link href="@@icon@@"><script src="@@script@@"></script>@@version@@',
    "game.js": '{"name": "@@name@@", "wasm": @@wasm@@, "data": @@data@@, "assets": [@@assets@@]}',
    "game.manifest.json": '{"name": "@@title@@", "src": "@@icon@@", "sizes": "@@sizes@@", "purpose": "@@purpose@@"}',
    "game.offline.json": '{"version": "@@version@@", "files": [{"url": "index.html?@@version@@"}@@files@@]}',
    "game.offline.js": "the worker",
    "game.wasm": "the program",
}


def black_png(side: int) -> bytes:
    chunks = (b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 0, 0, 0, 0), b"IDAT" + zlib.compress(bytes(side * (side + 1))), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(struct.pack(">I", len(c) - 4) + c + struct.pack(">I", zlib.crc32(c)) for c in chunks)


class Pack(Case):
    def setUp(self) -> None:
        super().setUp()
        for platform, files in {"linux": {"game": "ELF"}, "windows": {"game.exe": "MZ"}, "web": WEB}.items():
            for name, text in {**files, "version.txt": f"{VERSION}\n", "licenses/coir/lua.txt": "MIT"}.items():
                self.write(f"runtimes/{platform}/{name}", text)
        self.write("runtimes/web/game.icon.png", black_png(256))
        self.environment["COIR_RUNTIMES"] = str(self.work / "runtimes")
        self.write("game/main.lua", script())

    def read(self, name: str) -> dict[str, bytes]:
        with zipfile.ZipFile(self.work / name) as archive:
            return {file: archive.read(file) for file in archive.namelist()}

    def pack(self, platform: str = "linux") -> dict[str, bytes]:
        self.call("pack", "game", "--for", platform, "--out", "out.zip")
        return self.read("out.zip")

    def packed_files(self) -> set[str]:
        return {name.removeprefix("star-hop/assets/") for name in self.pack() if name.startswith("star-hop/assets/")}

    def test_a_zip_has_the_program_the_game_and_the_licences(self) -> None:
        noise = random.Random(1).randbytes(70000)
        self.write("game/art/né e.png", noise)
        self.write("game/empty.txt", "")
        self.assertEqual(self.call("pack", "game"), ("Packed 3 files in star-hop-linux.zip\n", ""))
        self.assertEqual(self.read("star-hop-linux.zip"), {
            "star-hop/star-hop": b"ELF", "star-hop/licenses/coir/lua.txt": b"MIT", "star-hop/assets/main.lua": script().encode(),
            "star-hop/assets/art/né e.png": noise, "star-hop/assets/empty.txt": b""})
        with zipfile.ZipFile(self.work / "star-hop-linux.zip") as archive:
            modes = {entry.filename: entry.external_attr >> 16 for entry in archive.infolist() if entry.create_system == 3}
        self.assertEqual((modes["star-hop/star-hop"], modes["star-hop/assets/main.lua"]), (0o100755, 0o100644))
        self.assertEqual(self.pack("windows")["star-hop/star-hop.exe"], b"MZ")

    def test_any_title_makes_a_safe_name(self) -> None:
        names = {"../A/B: c?": "a-b-c", "Épée 宇宙": "Épée-宇宙", "COM1": "com1-game", "Assets": "assets-game", "?!": "game",
                 "": "game", "é" * 200: "é" * 51}
        for title, name in names.items():
            self.write("game/main.lua", script(title))
            self.assertIn(f"{name}/{name}.exe", self.pack("windows"))

    def test_bytes_depend_only_on_the_files(self) -> None:
        for name in ("b.txt", "a/z.txt", "c.txt"):
            self.write(f"game/{name}")
        for name in ("c.txt", "a/z.txt", "b.txt"):
            os.utime(self.write(f"copy/{name}"), (1e9, 1e9))
        self.write("copy/main.lua", script()).chmod(0o700)
        for platform in ("linux", "web"):
            self.call("pack", "game", f"--for={platform}", "--out=first.zip")
            self.call("pack", "--out", "new/second.zip", "--for", platform, "copy/")
            self.assertEqual((self.work / "first.zip").read_bytes(), (self.work / "new/second.zip").read_bytes())

    def test_tools_and_earlier_output_are_left_out(self) -> None:
        for name in (".git/HEAD", ".luarc.json", "art/.DS_Store", "main.lua~", "#main.lua#", "art/Thumbs.db", "__MACOSX/x",
                     "map.tiled-session", "old.bak"):
            self.write(f"game/{name}")
        kept = {"art.zip", "build/level.json", "README.md", "demo.rec"}
        for name in kept:
            self.write(f"game/{name}")
        os.mkfifo(self.work / "game/pipe")
        self.call("pack", ".", folder="game")
        self.call("pack", ".", "--for", "web", "--out", "dist/renamed", folder="game")
        shutil.unpack_archive(self.work / "game/star-hop-linux.zip", self.work / "game")
        self.assertIn("Left out .git/\n", self.call("pack", ".", folder="game")[0])
        self.assertEqual(self.packed_files(), {"main.lua", *kept})

    def test_a_hidden_file_that_a_script_names_is_packed(self) -> None:
        self.write("game/main.lua", script(start="local a, b, c = '.levels/one.json', \"text/.intro\", '.git/HEAD'"))
        for name in (".levels/one.json", "text/.intro", "text/.intr", ".git/HEAD"):
            self.write(f"game/{name}")
        self.assertEqual(self.packed_files(), {"main.lua", ".levels/one.json", "text/.intro"})

    def test_coirignore_is_read_as_git_would(self) -> None:
        kept = {"main.lua", "keep.psd", "deep/notes.txt", "art", "a/b/c.tmp", "take10.wav", "x.pyc", ".data", "docs/a/b.md"}
        left = {"a.psd", "deep/b.psd", "notes.txt", "deep/art/x.png", "a/c.tmp", "take1.wav", "x.po", "test/a/b/t.lua",
                "test/t.lua", "é.txt", "docs/a.md"}
        for name in kept | left:
            self.write(f"game/{name}", script() if name == "main.lua" else "x")
        lines = "# Sources\n*.psd  \n!keep.psd\n\n/notes.txt\nart/\na/*.tmp\ntake?.wav\n*.p[m-p]\ntest/**/t.lua\n!.data\n?.txt\ndocs/*.md"
        for encoding, ending in (("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")):
            self.write("game/.coirignore", lines.replace("\n", ending).encode(encoding))
            self.assertEqual(self.packed_files(), kept)
        self.write("game/.coirignore", "*.lua")
        self.refuses(1, ".coirignore leaves out main.lua", "pack", "game")

    def test_links_are_followed(self) -> None:
        self.write("shared/tiles.png", "tiles")
        (self.work / "game/art").symlink_to("../shared")
        self.assertEqual(self.pack()["star-hop/assets/art/tiles.png"], b"tiles")
        (self.work / "game/lost").symlink_to("nowhere")
        self.refuses(1, "lost: this cannot be read, or is a link to nothing", "pack", "game")
        (self.work / "game/lost").unlink()
        (self.work / "game/loop").symlink_to(".")
        self.refuses(1, "Does a link lead back", "pack", "game")

    def test_names_must_suit_the_players_system(self) -> None:
        for name, cause in (("a:b.png", "does not allow"), ("aux/x.png", "does not allow"), ("Nul.txt", "does not allow"),
                            ("MAIN.lua", "are one file on Windows")):
            path = self.write(f"game/{name}", "")
            self.refuses(1, cause, "pack", "game", "--for", "windows")
            path.unlink()
        self.write(os.fsdecode(b"game/caf\xe9.png"))
        self.refuses(1, "must be UTF-8", "pack", "game")

    def test_a_failure_leaves_the_old_zip(self) -> None:
        old = self.write("out.zip", "the last release")
        self.write("game/enemies/bat.lua", "local x =\n= 1")
        self.write("game/compiled.lua", b"\x1bLuaT")
        self.write("game/marked.lua", "\ufeff#!/usr/bin/env lua\r\nreturn 1")
        errors = self.call("pack", "game", "--out", "out.zip", status=1)[1]
        self.assertRegex(errors, r"(?s)compiled\.lua.*enemies/bat\.lua:2: .*2 scripts have an error")

        self.write("other/main.lua", "error('too early')")
        self.refuses(1, "main.lua:1: too early", "pack", "other", "--out", "out.zip")

        def fill_disk() -> None:
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200))

        self.write("other/main.lua", script())
        done = subprocess.run([COIR, "pack", "other", "--out", "out.zip"], cwd=self.work, env=self.environment,
                              capture_output=True, preexec_fn=fill_disk, check=False)
        self.assertIn(b"out.zip: the file cannot be written", done.stderr)
        self.assertEqual((done.returncode, list(self.work.glob("out*")), old.read_text()), (1, [old], "the last release"))

    def test_out_does_not_replace_what_is_no_output(self) -> None:
        os.mkfifo(self.work / "pipe")
        self.refuses(1, "this is one of the game's files", "pack", "game", "--out", "game/../game/main.lua")
        self.refuses(1, "this is a folder", "pack", "game", "--out", "game")
        self.refuses(1, "this is a pipe or a device", "pack", "game", "--out", "pipe")
        self.assertEqual((self.work / "game/main.lua").read_text(), script())

    def test_wrong_calls_are_named(self) -> None:
        self.refuses(2, "pack needs a folder", "pack")
        self.refuses(2, 'and was also given "web"', "pack", "game", "web")
        self.refuses(2, 'linux, windows or web, and not "mac"', "pack", "game", "--for", "mac")
        self.refuses(2, "--out needs the name of a file", "pack", "game", "--out", "--for=web")
        self.refuses(2, 'pack has no flag "--force"', "pack", "game", "--force")
        self.pack()
        self.refuses(1, "unzip this first", "pack", "out.zip")

    def test_a_missing_runtime_gives_the_command_to_install_it(self) -> None:
        del self.environment["COIR_RUNTIMES"]
        self.program = shutil.copy(COIR, self.write("a prefix/bin/coir"))
        shutil.copytree(self.work / "runtimes", self.work / "a prefix/share/coir/runtimes")
        self.pack("web")
        shutil.rmtree(self.work / "a prefix/share/coir/runtimes/web")
        self.write("a prefix/share/coir/runtimes/windows/version.txt", "0.0.1\n")
        for platform in ("web", "windows"):
            self.refuses(1, f'./dev install runtime {platform} "{self.work}/a prefix"', "pack", "game", "--for", platform)

    def test_a_page_has_its_text_as_text(self) -> None:
        title = "</title><script>\"Zoë\" &amp; '@@script@@' \\ 🚀\u2028"
        name = 'a "b" <script> @@name@@ 🚀.txt'
        self.write("game/main.lua", script(title))
        self.write(f"game/{name}", "note")
        files = self.pack("web")
        self.assertEqual([html.unescape(text) for text in re.findall("<title>([^<]*)</title>", files["index.html"].decode("ascii"))],
                         [title])
        self.assertEqual(json.loads(files["game.manifest.json"])["name"], title)
        self.assertEqual(json.loads(files["game.js"])["assets"], [[name, 4], ["main.lua", len(script(title).encode())]])
        self.assertEqual(files["game.data"], b"note" + script(title).encode())
        self.assertEqual(files["licenses/coir/lua.txt"], b"MIT")

    def test_a_page_has_the_hash_of_each_file(self) -> None:
        versions = set()

        # These sizes are at the edges of SHA-256's padding.
        for size in (0, 55, 56, 63, 64, 1000):
            self.write("runtimes/web/game.wasm", random.Random(size).randbytes(size))
            files = self.pack("web")
            offline = json.loads(files["game.offline.json"])
            for entry in offline["files"][1:]:
                name, version = entry["url"].split("?")
                digest = hashlib.sha256(files[name]).digest()
                self.assertEqual((version, entry["size"], entry["integrity"]),
                                 (digest[:6].hex(), len(files[name]), "sha256-" + base64.b64encode(digest).decode()))
            self.assertEqual(len(offline["files"]), 6)
            self.assertIn(json.loads(files["game.js"])["wasm"], offline["files"])
            self.assertIn(offline["version"], files["index.html"].decode())
            versions.add(offline["version"])
        self.assertEqual(len(versions), 6)

    def test_a_page_takes_an_icon_that_suits_it(self) -> None:
        self.write("game/icon.png", black_png(192))
        files = self.pack("web")
        manifest = json.loads(files["game.manifest.json"])
        self.assertEqual((files["game.icon.png"], manifest["sizes"], manifest["purpose"]), (black_png(192), "192x192", "any"))

        self.write("game/icon.png", black_png(191))
        self.assertIn("icon.png is not a square PNG", self.call("pack", "game", "--for", "web", "--out", "out.zip")[1])
        self.assertEqual(self.read("out.zip")["game.icon.png"], black_png(256))


unittest.main()
