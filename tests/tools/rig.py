"""What run.py and pack.py share. The variable COIR names the command."""
import os
import pathlib
import subprocess
import tempfile
import unittest

ROOT = pathlib.Path(__file__).resolve().parents[2]
COIR = pathlib.Path(os.environ["COIR"])
HEADLESS = ("--headless", "--renderer", "sdl", "--size", "64x36")


def script(title: str = "Star Hop", start: str = "") -> str:
    """A main.lua. The title is put between Lua's long brackets."""
    return (
        f"local function start(director)\n{start}\ndirector:push(coir.scene(director))\nend\n"
        f"return {{ title = [==[{title}]==], start = start }}\n"
    )


class Case(unittest.TestCase):
    """Each test has a folder of its own, in which the command runs."""

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.work = pathlib.Path(folder.name).resolve()
        self.environment = {**os.environ, "XDG_DATA_HOME": str(self.work / ".data")}
        self.program = COIR

    def write(self, name: str, content: str | bytes = "x") -> pathlib.Path:
        path = self.work / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def call(self, *words: str, status: int = 0, folder: str = ".") -> tuple[str, str]:
        """Gives standard output and standard error."""
        done = subprocess.run(
            [self.program, *words], cwd=self.work / folder, env=self.environment, capture_output=True, text=True, check=False
        )
        self.assertEqual(done.returncode, status, done.stderr)
        self.assertNotRegex(done.stderr, "Sanitizer|runtime error")
        return done.stdout, done.stderr

    def refuses(self, status: int, cause: str, *words: str) -> None:
        self.assertIn(cause, self.call(*words, status=status)[1])
