"""`coir run`, and the runtime that players get."""
import shutil
import unittest
import zipfile

from rig import COIR, HEADLESS, ROOT, Case, script

FRAME = (*HEADLESS, "--frames", "1")
GAME = {
    "main.lua": script(start='print(require("lib.words"), director:file_read("note.txt"))'),
    "lib/words.lua": 'return "found"',
    "assets/note.txt": "note",
}
RUNTIME = COIR.parent / "share/coir/runtimes/linux/game"


class Run(Case):
    def write_game(self, folder: str) -> None:
        for name, text in GAME.items():
            self.write(f"{folder}/{name}", text)

    def write_zip(self, name: str, *folders: str, others: tuple[str, ...] = ()) -> None:
        with zipfile.ZipFile(self.work / name, "w", zipfile.ZIP_DEFLATED) as archive:
            for other in others:
                archive.writestr(other, "error('not the game')")
            for folder in folders:
                for file, text in GAME.items():
                    archive.writestr(folder + file, text)

    def plays(self, *words: str, folder: str = ".") -> None:
        self.assertEqual(self.call("run", *words, *FRAME, folder=folder), ("found\tnote\n", ""))

    def test_a_folder_is_named_in_any_way(self) -> None:
        self.write_game("Zoë's game")
        for name in ("Zoë's game", "./Zoë's game/", "Zoë's game/main.lua", str(self.work / "Zoë's game")):
            self.plays(name)
        self.plays(".", folder="Zoë's game")
        self.plays("..", folder="Zoë's game/lib")
        self.plays("--seed", "5", "Zoë's game")

    def test_a_zip_is_made_in_any_way(self) -> None:
        self.write_zip("flat.zip", "", others=("lib/deep/main.lua",))
        self.write_zip("Top.ZIP", "Zoë's game/")
        self.write_zip("mac.zip", "game/", others=("__MACOSX/main.lua", "__MACOSX/game/._main.lua", ".old/main.lua"))
        self.write_zip("twice.zip", "game/game/", others=("README.txt",))
        self.write_zip("windows.zip", "game\\")
        for name in ("flat.zip", "Top.ZIP", "mac.zip", "twice.zip", "windows.zip"):
            self.plays(name)

    def test_a_folder_may_be_named_like_a_zip(self) -> None:
        self.write_game("unpacked.zip/game")
        self.write_zip("unpacked.zip/inner.zip", "game/")
        self.plays("unpacked.zip/game")
        self.plays("unpacked.zip/inner.zip")

    def test_a_zip_with_two_games_needs_a_choice(self) -> None:
        self.write_zip("two.zip", "one/", "other/")
        self.refuses(1, "the zip has two games", "run", "two.zip")
        self.plays("two.zip/other")

    def test_what_is_no_game_is_named(self) -> None:
        self.write("empty/notes.txt")
        self.write("text.zip")
        self.write_zip("none.zip", others=("other.lua",))
        self.refuses(1, "missing: there is no such folder or zip", "run", "missing")
        self.refuses(1, "empty: the folder has no main.lua", "run", "empty")
        self.refuses(1, "notes.txt: a game is a folder", "run", "empty/notes.txt")
        self.refuses(1, "text.zip: the file is not a zip", "run", "text.zip")
        self.refuses(1, "none.zip: the zip has no main.lua", "run", "none.zip")
        self.refuses(2, "run needs a folder", "run", "--headless")
        self.refuses(2, "--frames takes a whole number", "run", "empty", "--frames", "many")

    def test_errors_are_logged_as_in_any_game(self) -> None:
        self.write("game/main.lua", script(start='coir.image.load(director, "lost.png")'))
        errors = self.call("run", "game", *FRAME, status=1)[1]
        self.assertRegex(errors, r"main\.lua:2: .*lost\.png")
        self.write("game/main.lua", "return {")
        self.assertRegex(self.call("run", "game", *FRAME, status=1)[1], r"main\.lua:1: ")

    def test_a_recording_does_not_depend_on_where_the_game_is(self) -> None:
        self.write_game("game")
        self.write_zip("game.zip", "elsewhere/")
        self.plays("game", "--record", "run.rec")
        self.assertIn("arguments=0", self.call("inspect", "run.rec")[0])
        self.assertEqual(self.call("run", "game.zip", "--headless", "--replay", "run.rec")[0], "found\tnote\n")

    def test_the_game_gets_its_arguments_and_gives_its_status(self) -> None:
        self.write("game/main.lua", 'print(table.concat({ ... }, "|"))\n' + script(start="director:quit(7)"))
        self.assertEqual(self.call("run", "game", "easy", *FRAME, "--level=2", status=7)[0], "easy|--level=2\n")

    def test_the_template_plays_and_survives_the_monkey(self) -> None:
        self.call("new", "--lua", "Hop")
        self.assertEqual(self.call("run", "Hop", *HEADLESS, "--frames", "120"), ("", ""))
        self.call("monkey", ".", "--seconds", "2", folder="Hop")

    @unittest.skipUnless(RUNTIME.exists(), "this build has no runtime")
    def test_the_runtime_replays_the_game_beside_it_and_has_no_inspector(self) -> None:
        self.write("player/assets/main.lua", script(start='coir.sprite(coir.node(coir.scene(director)), coir.image.load(director, "ship.png"))'))
        shutil.copy(ROOT / "examples/assets/ship.png", self.work / "player/assets")
        self.call("run", "player/assets", *HEADLESS, "--frames", "30", "--record", "run.rec", "--dump", "tree.json")

        self.program = shutil.copy(RUNTIME, self.work / "player/hop")
        self.assertEqual(self.call("--headless", "--replay", "run.rec"), ("", ""))
        self.assertIn("inspector", self.call(*FRAME, "--dump", "other.json", status=2)[1])


unittest.main()
