"""The public API as data. api.json is these classes, without the fields that have their defaults; see docs/api-json.md."""

import dataclasses
import json
from dataclasses import dataclass, field

FORMAT = 1


@dataclass
class Variable:
    """A parameter, a result or a field."""

    name: str
    type: str  # without `const` and stars
    c: str  # the whole type, as C spells it
    pointer: int = 0
    const: bool = False
    length: int = 0  # of a fixed array
    doc: str = ""
    role: str = "value"
    count: str = ""  # the variable that has its length
    nullable: bool = False
    index: bool = False
    none: bool = False  # -1 means none
    flags: str = ""  # the enum whose bits it holds
    mask: bool = False
    path: str = ""
    events: list[str] = field(default_factory=list)  # for a member of an event's union


@dataclass
class Constant:
    name: str
    value: int
    doc: str = ""
    short: str = ""
    header: str = ""


@dataclass
class Enum:
    name: str
    header: str
    doc: str
    values: list[Constant]
    flags: bool = False
    open: bool = False  # values with no name are valid


@dataclass
class Struct:
    name: str
    header: str
    doc: str
    fields: list[Variable] = field(default_factory=list)


@dataclass
class Function:
    """A function, or the type of a callback."""

    name: str
    header: str
    doc: str
    result: Variable
    parameters: list[Variable]
    gets: str = ""
    sets: str = ""


@dataclass
class Header:
    name: str
    doc: str


@dataclass
class Api:
    format: int
    version: str
    headers: list[Header] = field(default_factory=list)
    constants: list[Constant] = field(default_factory=list)
    enums: list[Enum] = field(default_factory=list)
    handles: list[Struct] = field(default_factory=list)
    opaque: list[Struct] = field(default_factory=list)
    structs: list[Struct] = field(default_factory=list)
    callbacks: list[Function] = field(default_factory=list)
    functions: list[Function] = field(default_factory=list)


def plain(value: object) -> object:
    if isinstance(value, list):
        return [plain(item) for item in value]
    if not dataclasses.is_dataclass(value):
        return value
    members = {}
    for member in dataclasses.fields(value):
        default = member.default_factory() if callable(member.default_factory) else member.default
        if getattr(value, member.name) != default:
            members[member.name] = plain(getattr(value, member.name))
    return members


def to_json(api: Api) -> str:
    return json.dumps(plain(api), indent=1, ensure_ascii=False) + "\n"


def from_json(text: str) -> Api:
    data = json.loads(text)
    api = Api(data["format"], data["version"])
    api.headers = [Header(**item) for item in data["headers"]]
    api.constants = [Constant(**item) for item in data["constants"]]
    for item in data["enums"]:
        item["values"] = [Constant(**one) for one in item["values"]]
        api.enums.append(Enum(**item))
    for key in ("handles", "opaque", "structs"):
        for item in data[key]:
            item["fields"] = [Variable(**one) for one in item.get("fields", [])]
            getattr(api, key).append(Struct(**item))
    for key in ("callbacks", "functions"):
        for item in data[key]:
            item["result"] = Variable(**item["result"])
            item["parameters"] = [Variable(**one) for one in item["parameters"]]
            getattr(api, key).append(Function(**item))
    return api
