"""Reads the declarations of the public headers, with their comments. It knows only the plain C that they are written in."""

import math
import re
from collections.abc import Iterator
from pathlib import Path

from model import Api, Constant, Enum, Function, Header, Struct, Variable

COMMENT = r"/\*.*?\*/"


class Unreadable(Exception):
    pass


def comment_text(comment: str) -> str:
    """Joins the lines of each paragraph, but not those of a list or of an indented sample."""
    text = ""
    for line in comment[2:-2].split("\n"):
        line = re.sub(r"^\s*\* ?", "", line).rstrip() if text else line.strip()
        if not line:
            text += "\n"
        elif line.startswith(" ") or text.endswith("\n"):
            text += "\n" + line
        else:
            text += " " + line
    return text.strip()


def statements(text: str, separator: str) -> Iterator[tuple[str, str]]:
    """Yields code and its comment. A comment covers what follows it up to a blank line, or else what is before it on its line."""
    tokens = re.findall(rf"{COMMENT}|\n[ \t]*\n|[{{}}(),;]|[^{{}}(),;/\n]+|.", text + separator, re.DOTALL)
    code, above, depth = "", "", 0
    for at, token in enumerate(tokens):
        depth += (token in "{(") - (token in "})")
        if depth == 0 and token == separator:
            beside = re.match(rf"[ \t]*({COMMENT})", "".join(tokens[at + 1 : at + 3]), re.DOTALL)
            if code.strip():
                yield code.strip(), f"{above} {comment_text(beside[1]) if beside else ''}".strip()
            code = ""
        elif depth == 0 and token.startswith("/*"):
            if "\n" in "".join(tokens[max(at - 2, 0) : at]) or at < 2:
                above = comment_text(token)
        elif depth == 0 and token.count("\n") == 2 and not code.strip():
            above = ""
        else:
            code += token


def variable(code: str, doc: str = "") -> Variable:
    match = re.fullmatch(r"(const )?(?:struct )?(\w+)\b ?((?:\*(?:const )?)*) ?(\w+)(?:\[(\w+)\])?", " ".join(code.split()))
    if not match:
        raise Unreadable(code)
    const, base, stars, name, _ = match.groups()
    return Variable(name, base, f"{const or ''}{base} {stars}".strip(), stars.count("*"), bool(const), doc=doc)


class Reader:
    def __init__(self, api: Api) -> None:
        self.api = api
        self.header = ""
        self.numbers: dict[str, int] = {}
        self.problems: list[str] = []

    def number(self, code: str) -> int:
        if "<<" in code:
            left, right = code.split("<<", 1)
            return self.number(left) << self.number(right)
        factors = [factor.strip() for factor in code.split("*")]
        try:
            return math.prod(self.numbers[one] if one in self.numbers else int(one, 0) for one in factors)
        except ValueError:
            raise Unreadable(code) from None

    def constants(self, body: str) -> list[Constant]:
        values: list[Constant] = []
        for code, doc in statements(body, ","):
            name, _, given = (part.strip() for part in code.partition("="))
            self.numbers[name] = self.number(given) if given else values[-1].value + 1 if values else 0
            values.append(Constant(name, self.numbers[name], doc))
        return values

    def fields(self, body: str, role: str = "value") -> list[Variable]:
        found: list[Variable] = []
        for code, doc in statements(body, ";"):
            if union := re.fullmatch(r"union\s*\{(.*)\}", code, re.DOTALL):
                found += self.fields(union[1], "union")
                continue
            first, *others = code.split(",")
            head = variable(first)
            for one in [first] + [f"{'const ' * head.const}{head.type} {other.strip()}" for other in others]:
                found.append(variable(one, doc))
                found[-1].role = role
                if length := re.search(r"\[(\w+)\]", one):
                    found[-1].length = self.number(length[1])
        return found

    def function(self, code: str, doc: str) -> Function:
        match = re.fullmatch(r"([^()]+)\(([^()\[]*)\)", code)
        if not match:
            raise Unreadable(code)
        result = variable(match[1])
        name, result.name = result.name, "return"
        parameters = [variable(one) for one in match[2].split(",") if one.strip() != "void"]
        return Function(name, self.header, doc, result, parameters)

    def declaration(self, code: str, doc: str) -> None:
        api = self.api
        if match := re.fullmatch(r"(?:typedef )?enum (\w*) ?\{(.*)\} ?\w*", code, re.DOTALL):
            values = self.constants(match[2])
            if match[1]:
                api.enums.append(Enum(match[1], self.header, doc, values))
            else:
                api.constants += [Constant(one.name, one.value, one.doc or doc, header=self.header) for one in values]
        elif match := re.fullmatch(r"(?:typedef )?struct (\w+) \{(.*)\} ?\w*", code, re.DOTALL):
            struct = Struct(match[1], self.header, doc, self.fields(match[2]))
            is_handle = [(one.c, one.name) for one in struct.fields] == [("uint64_t", "id")]
            (api.handles if is_handle else api.structs).append(struct)
            api.opaque = [one for one in api.opaque if one.name != struct.name]
        elif match := re.fullmatch(r"(?:typedef )?struct (\w+)(?: \w+)?", code):
            if all(one.name != match[1] for one in api.opaque):
                api.opaque.append(Struct(match[1], self.header, doc))
        elif match := re.fullmatch(r"typedef int (\w+)", code):
            api.enums.append(Enum(match[1], self.header, doc, []))
        elif code.startswith("typedef "):
            api.callbacks.append(self.function(code.removeprefix("typedef "), doc))
        else:
            api.functions.append(self.function(code, doc))

    def read(self, path: Path) -> None:
        self.header = path.name
        text = path.read_text(encoding="utf-8")
        overview = re.match(COMMENT, text, re.DOTALL)
        self.api.headers.append(Header(path.name, comment_text(overview[0]) if overview else ""))
        text = re.sub(r"#ifdef __cplusplus.*?#endif", "", text[overview.end() if overview else 0 :], flags=re.DOTALL)
        for code, doc in statements(re.sub(r"^#.*", "", text, flags=re.MULTILINE), ";"):
            try:
                self.declaration(code, doc)
            except Unreadable as error:
                self.problems.append(f"{path.name}: cannot read `{' '.join(str(error).split())}`")


def read_headers(api: Api, folder: Path) -> list[str]:
    """Returns a line for each declaration that it has left out."""
    reader = Reader(api)
    for path in sorted(folder.glob("*.h")):
        reader.read(path)
    return reader.problems
