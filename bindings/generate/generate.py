"""Makes api.json from the public headers, and from that the Lua binding's tables and its annotations.

A declaration that cannot be read or bound does not stop the build. It is listed in coverage.txt, which a test reads."""

import argparse
from pathlib import Path

import facts
import headers
import lua_annotations
import lua_tables
import model
from lua_plan import Plan


def write(path: Path, text: str) -> None:
    """Leaves a file that would not change, so that nothing is compiled again."""
    data = text.encode()
    if not path.exists() or path.read_bytes() != data:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)


def coverage(plan: Plan, problems: list[str]) -> str:
    lines = [f"UNBOUND\t{problem}" for problem in problems + plan.problems]
    lines += [f"left out\t{name}\t{reason}" for name, reason in plan.left_out.items()]
    lines += [f"bound\t{name}\t{title}" for name, title in sorted(plan.lua_names.items())]
    return "\n".join(lines) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--headers", type=Path, required=True, help="the folder include/coir")
    parser.add_argument("--version", required=True, help="Coir's")
    parser.add_argument("--share", type=Path, required=True, help="the folder for api.json and lua/coir.lua")
    parser.add_argument("--sources", type=Path, required=True, help="the folder for generated.c, generated.h and coverage.txt")
    arguments = parser.parse_args()

    api = model.Api(model.FORMAT, arguments.version)
    problems = headers.read_headers(api, arguments.headers)
    facts.add_facts(api)
    text = model.to_json(api)
    write(arguments.share / "api.json", text)

    # The binding sees only what the file has, as another language's would.
    plan = Plan(model.from_json(text))
    write(arguments.sources / "generated.h", lua_tables.header(plan))
    write(arguments.sources / "generated.c", lua_tables.Writer(plan).source())
    write(arguments.sources / "coverage.txt", coverage(plan, problems))
    write(arguments.share / "lua" / "coir.lua", lua_annotations.Writer(plan).text())


if __name__ == "__main__":
    main()
