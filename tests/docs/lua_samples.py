#!/usr/bin/env python3
"""Runs every Lua sample in the pages, or in README.md and docs/. docs/building.md gives the rules, under "Samples in the manual"."""
import argparse
import dataclasses
import pathlib
import re
import shutil
import subprocess
import sys
import tempfile
import textwrap
from collections.abc import Iterator

ROOT = pathlib.Path(__file__).resolve().parents[2]
ASSETS = (ROOT / "examples/assets", ROOT / "tools/template/assets")
PART = re.compile(
    r"^ *```lua *\n(?P<code>.*?)^ *```|<!-- lua(?: (?P<kind>above|check|fails|file):)?\s(?P<text>.*?)-->",
    re.MULTILINE | re.DOTALL,
)


@dataclasses.dataclass
class Sample:
    line: int
    files: dict[str, str]
    failure: str | None


def wrap(given: str, code: str) -> str:
    return (
        "return { title = 'Sample', start = function(director)\nlocal scene = coir.scene(director)\ndirector:push(scene)\n"
        f"{given}\ndo\n{code}\nend\nend }}\n"
    )


def insert_above(program: str, line: str, code: str) -> str:
    if program.count(line) != 1:
        sys.exit(f"the page's last whole program does not have this line just once: {line}")
    return program.replace(line, f"{code}\n{line}")


def read_samples(page: str, checked: bool) -> Iterator[Sample]:
    given, program = "", ""
    files: dict[str, str] = {}
    notes: dict[str, str] = {}
    for part in PART.finditer(page):
        if part["code"] is None and part["kind"]:
            notes[part["kind"]] = part["text"].strip()
            continue
        if part["code"] is None:
            given += part["text"] + "\n"
            continue

        code, check = textwrap.dedent(part["code"]), notes.get("check", "") if checked else ""
        if "file" in notes:
            files[notes["file"]] = code
            main = wrap(given, f"require('{notes['file'].removesuffix('.lua').replace('/', '.')}')\n{check}")
        elif "above" in notes:
            program = insert_above(program, notes["above"], code)
            main = insert_above(program, notes["above"], check)
        elif re.search(r"^return\b", code, re.MULTILINE):
            main = program = code
        else:
            main = wrap(given, f"{code}\n{check}")
        yield Sample(page.count("\n", 0, part.start()) + 1, {**files, "main.lua": main}, notes.get("fails"))
        notes = {}


def write(sample: Sample, folder: pathlib.Path) -> None:
    for name, text in sample.files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def run(sample: Sample, coir: pathlib.Path, assets: pathlib.Path) -> str | None:
    """Says what is wrong with it."""
    with tempfile.TemporaryDirectory() as name:
        folder = pathlib.Path(name)
        (folder / "assets").symlink_to(assets)
        write(sample, folder)
        flags = ["--headless", "--renderer", "sdl", "--size", "96x54", "--fps", "30", "--frames", "120"]
        done = subprocess.run([coir, "run", ".", *flags], cwd=folder, capture_output=True, text=True, check=False)

    errors = re.sub(".*the sdl back end has no shaders.*\n", "", done.stderr)
    if sample.failure is not None:
        return None if done.returncode == 1 and sample.failure in errors else f"it should fail with: {sample.failure}\n{errors}"
    return None if done.returncode == 0 and not errors else f"it ends with status {done.returncode}\n{errors}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("coir", type=pathlib.Path, help="the command")
    parser.add_argument("pages", type=pathlib.Path, nargs="*")
    parser.add_argument("--write", type=pathlib.Path, metavar="FOLDER", help="only put the last sample's files there, with no checks")
    arguments = parser.parse_args()
    pages = arguments.pages or [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    checked = arguments.write is None
    samples = [(page, sample) for page in pages for sample in read_samples(page.read_text(encoding="utf-8"), checked)]
    if arguments.write:
        write(samples[-1][1], arguments.write)
        return 0

    passed = 0
    with tempfile.TemporaryDirectory() as assets:
        for folder in ASSETS:
            shutil.copytree(folder, assets, dirs_exist_ok=True)
        for page, sample in samples:
            fault = run(sample, arguments.coir.resolve(), pathlib.Path(assets))
            passed += fault is None
            if fault is not None:
                print(f"{page}:{sample.line}: {fault}")
    print(f"{passed} of {len(samples)} samples run")
    return 0 if passed == len(samples) > 0 else 1


if __name__ == "__main__":
    sys.exit(main())
