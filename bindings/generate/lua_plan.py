"""Decides what each call of api.json is in Lua, and how its values are converted. The C tables and the annotations both follow this."""

import re
from dataclasses import dataclass, field, replace

import lua_rules as rules
from facts import matches, short
from model import Api, Function, Struct, Variable

SCALARS = {
    "bool": "BOOL", "int": "INT", "int64_t": "INT64", "uint64_t": "INT64", "uint32_t": "UINT32", "uint16_t": "UINT16",
    "uint8_t": "UINT8", "float": "FLOAT", "double": "DOUBLE",
}  # fmt: skip
SPECIAL = {"coir_properties": "PROPERTIES", "coir_name_list": "NAMES", "coir_event": "EVENT"}
KEYWORDS = {
    "and", "break", "do", "else", "elseif", "end", "false", "for", "function", "goto", "if", "in", "local", "nil", "not", "or",
    "repeat", "return", "then", "true", "until", "while",
}  # fmt: skip
MAX_PARAMETERS = 12


class Unbindable(Exception):
    pass


@dataclass
class Slot:
    """How one parameter, result or field is converted."""

    variable: Variable
    kind: str
    detail: str = ""  # its class, enum, struct or callback
    flags: set[str] = field(default_factory=set)
    function: int = 0  # of a callback: how many come before it


@dataclass
class Member:
    owner: str  # a class, or a table such as "coir.image"
    name: str
    form: str  # FUNCTION, METHOD, GETTER or SETTER
    function: Function | None = None
    slots: list[Slot] = field(default_factory=list)  # the result, and then the parameters in Lua's order
    by_hand: rules.ByHand | None = None

    @property
    def title(self) -> str:
        """As errors and the annotations name it."""
        owner = self.owner if self.form == "FUNCTION" else snake(self.owner)
        return f"{owner}{':' if self.form == 'METHOD' else '.'}{self.name}"


@dataclass
class Class:
    name: str
    base: str = ""
    kind: str = ""  # what coir_node_kind gives


def camel(name: str) -> str:
    return short(name).title().replace("_", "")


def snake(name: str) -> str:
    return re.sub(r"(?<=.)([A-Z])", r"_\1", name).lower()


def kind_of(function: Function) -> str:
    """The kind of node that a constructor makes."""
    name = short(function.name).partition("_create")[0]
    return "rectangle" if name == "rect" else name


class Plan:
    def __init__(self, api: Api) -> None:
        self.api = api
        self.enums = {one.name: one for one in api.enums}
        self.structs = {one.name: one for one in api.structs}
        self.callback_types = {one.name: one for one in api.callbacks}
        self.objects = {one.name for one in api.handles} | {"coir_director", "coir_scheduler", "coir_random"}
        self.classes = {one.name: one for one in self.list_classes()}
        self.members: list[Member] = []
        self.records: dict[str, list[Slot]] = {}
        self.callbacks: dict[tuple[str, int], list[Slot]] = {}
        self.lua_names: dict[str, str] = {}  # by C name
        self.left_out: dict[str, str] = {}  # the reason, by C name
        self.problems: list[str] = []

        self.record("coir_app_desc")
        for one in self.structs["coir_event"].fields:
            if one.type in self.structs:
                self.record(one.type)
        for hand in rules.BY_HAND:
            self.add_by_hand(hand)
        taken = {camel(name) for name in self.structs} & {one.name for one in self.classes.values() if one.kind}
        self.problems += [f"coir.{name} would name both a struct and a kind of node" for name in sorted(taken)]
        # What every node has comes first, so that a clash is blamed on the rarer call.
        for function in sorted(api.functions, key=lambda one: not one.name.startswith(("coir_node_", "coir_ui_"))):
            self.add_function(function)

    def list_classes(self) -> list[Class]:
        names = [camel(name) for name in sorted(self.objects)] + [camel(name) for name in rules.VALUES]
        classes = [Class(name) for name in [*names, "MapObject", "Routine", *rules.PARTS]]
        kinds = {kind_of(one) for one in self.api.functions if one.name.endswith("_create") and one.result.c == "coir_node"}
        named = {kind: camel(kind) for kind in sorted(kinds - {"node"})} | rules.OTHER_KINDS
        return classes + [Class(name, rules.BASES.get(name, "Node"), kind) for kind, name in named.items()]

    # ---- Values ----

    def record(self, name: str) -> None:
        if name not in self.records:
            hidden = "app_desc.start app_desc.user app_desc.cleanup custom_event.data"
            struct: Struct = self.structs[name]
            fields = [one for one in struct.fields if not matches(f"{short(name)}.{one.name}", hidden)]
            self.records[name] = self.slots(name, fields)

    def callback(self, name: str, function: int) -> None:
        callback = self.callback_types[name]
        if not callback.parameters or callback.parameters[0].role != "user":
            raise Unbindable(f"{name} does not take `user` first")
        self.callbacks[name, function] = self.slots(name, [callback.result, *callback.parameters[1:]])

    def kind(self, one: Variable) -> tuple[str, str, int]:
        """Also gives the detail, and how many of the variable's stars belong to the value itself."""
        if one.role in ("user", "cleanup"):
            return one.role.upper(), "", 1
        if one.role == "callback":
            return "CALLBACK", one.type, 1
        if one.c == "void":
            return "VOID", "", 0
        if one.type == "char" and one.const and one.pointer:
            return "STRING", "", 1
        if one.flags:
            return "FLAGS", one.flags, 0
        if one.type in SCALARS:
            return SCALARS[one.type], "", 0
        if one.type in SPECIAL:
            return SPECIAL[one.type], "", 0
        if one.type in self.enums:
            return "ENUM", one.type, 0
        if one.type in self.objects:
            return "OBJECT", camel(one.type), one.type in ("coir_director", "coir_scheduler", "coir_random")
        if one.type in self.structs and one.type != "coir_value":
            self.record(one.type)
            return "STRUCT", one.type, 0
        raise Unbindable(f"Lua has no value for `{one.c}`")

    def slot(self, owner: str, one: Variable) -> Slot:
        if one.path == "disk":
            raise Unbindable(f"`{one.name}` may be any path on the disk")
        kind, detail, stars = self.kind(one)
        key = f"{short(owner)}.{one.name}"
        is_list = one.role in ("array", "out_array")
        pointer = one.pointer - stars == 1 and not is_list
        if one.pointer - stars not in (0, 1) or (pointer and one.role == "value" and kind not in ("STRUCT", "EVENT")):
            raise Unbindable(f"`{one.c}{one.name}` has no count")
        flags = {
            "OPTIONAL": one.nullable or (matches(key, rules.OPTIONAL) and owner not in self.structs),
            "INDEX": one.index,
            "NONE": one.none,
            "MASK": one.mask,
            "PATH": one.path == "asset",
            "POINTER": pointer,
            "LIST": is_list,
            "FIXED": one.length > 0,
            "OUT": one.role in ("out", "out_array", "in_out"),
            "UNIFORM": one.type == "coir_vec2" and matches(key, rules.UNIFORM),
            "FOREVER": matches(key, rules.DEFAULT_FOREVER),
            "ONE": matches(key, f"{rules.DEFAULT_ONE} {rules.DEFAULT_TRUE}"),
        }
        if owner in self.callback_types and one.name == "return":
            flags["OPTIONAL"] = not matches(key, rules.NEEDS_RESULT)
        return Slot(one, kind, detail, {name for name, on in flags.items() if on})

    def slots(self, owner: str, variables: list[Variable]) -> list[Slot]:
        if any(one.role in ("count", "capacity") and one.type != "int" for one in variables):
            raise Unbindable("a count is not an int")
        slots = [self.slot(owner, one) for one in variables if one.role not in ("count", "capacity")]
        callbacks = [one for one in slots if one.kind == "CALLBACK"]
        if callbacks and not {"USER", "CLEANUP"} <= {one.kind for one in slots}:
            raise Unbindable("a callback has no `user` and `cleanup`")
        if not callbacks and any(one.kind == "USER" for one in slots):
            raise Unbindable("`user` has no callback")
        for place, one in enumerate(callbacks):
            one.function = place
            self.callback(one.detail, place)
        return slots

    # ---- Names ----

    def usual_name(self, function: Function) -> str:
        name = short(function.name)
        if made := re.fullmatch(r"(\w+?)_create(?:_(\w+))?|([a-z]+)_(load\w*)", name):
            return ".".join(["coir", *filter(None, made.groups())])
        first = function.parameters[0].type if function.parameters else ""
        subject = short(first)
        if first == "coir_node":
            subject = name.partition("_")[0]
            owner = rules.NODE_SUBJECTS.get(subject, camel(subject))
            if subject not in rules.NODE_SUBJECTS and (owner not in self.classes or not self.classes[owner].kind):
                return f"Node.{name}"
            return f"{owner}.{name.removeprefix(subject + '_')}"
        if first in self.objects or (camel(first) in self.classes and name.startswith(subject + "_")):
            return f"{camel(first)}.{name.removeprefix(subject + '_')}"
        return f"coir.{name}"

    def is_plain(self, slot: Slot) -> bool:
        """Whether it can be a property. A table cannot, since a change to the copy would be lost."""
        if slot.kind == "STRUCT":
            return slot.detail in rules.VALUES and "POINTER" not in slot.flags
        return slot.kind not in ("FLAGS", "CALLBACK", "PROPERTIES", "NAMES", "EVENT") and "OUT" not in slot.flags

    def result(self, function: Function, slot: Slot, owner: str) -> Slot:
        name = short(function.name)
        if function.result.role != "status":
            return slot
        if name in rules.PART_MAKERS:
            return replace(slot, kind="PART", detail=rules.PART_MAKERS[name])
        if matches(name, rules.MAY_HAVE_ENDED):
            return replace(slot, kind="MAY_HAVE_ENDED")
        if matches(name, rules.MAY_FAIL):
            return replace(slot, kind="MAY_FAIL")
        return replace(slot, kind="SELF" if owner == "Action" else "STATUS")

    def member(self, function: Function, place: str) -> Member:
        if len(function.parameters) > MAX_PARAMETERS:
            raise Unbindable(f"it has over {MAX_PARAMETERS} parameters")
        owner, _, name = place.rstrip("()=").rpartition(".")
        result, *parameters = self.slots(function.name, [function.result, *function.parameters])
        if any(one.kind == "STRUCT" and not one.flags and one.detail not in (*rules.POSITIONAL, "coir_tile") for one in parameters):
            raise Unbindable("it takes a large struct by value")
        parameters.sort(key=lambda one: ("OUT" in one.flags, one.variable.name == "player"))

        form = "FUNCTION" if owner.startswith("coir") else "METHOD"
        if form == "METHOD" and not place.endswith("()"):
            if function.gets and self.is_plain(result):
                form, name = "GETTER", name.removesuffix("_of")
            elif place.endswith("=") or (function.sets and self.is_plain(parameters[1])):
                form, name = "SETTER", re.sub(r"(^|_)set_", r"\1", name)
        if name in KEYWORDS:
            raise Unbindable(f"`{name}` is a keyword")
        return Member(owner, name, form, function, [self.result(function, result, owner), *parameters])

    def lineage(self, owner: str) -> list[str]:
        base = self.classes[owner].base if owner in self.classes else ""
        return [owner, *self.lineage(base)] if base else [owner]

    def add(self, member: Member) -> None:
        for other in self.members:
            is_pair = other.owner == member.owner and {other.form, member.form} == {"GETTER", "SETTER"}
            if other.name == member.name and other.owner in self.lineage(member.owner) and not is_pair:
                raise Unbindable(f"{member.title} clashes with {other.title}")
        self.members.append(member)

    def add_by_hand(self, hand: rules.ByHand) -> None:
        owner, _, name = hand.name.rstrip("()=").rpartition(".")
        form = "FUNCTION" if owner.startswith("coir") else {")": "METHOD", "=": "SETTER"}.get(hand.name[-1], "GETTER")
        covered = [one for pattern in hand.covers.split() for one in self.api.functions if matches(short(one.name), pattern)]
        member = Member(owner, name, form, covered[0] if covered else None, by_hand=hand)
        self.add(member)
        for function in covered:
            self.lua_names.setdefault(function.name, member.title)

    def add_function(self, function: Function) -> None:
        name = short(function.name)
        reasons = [reason for patterns, reason in (rules.LEFT_OUT | rules.REPLACED).items() if matches(name, patterns)]
        if reasons:
            self.left_out[function.name] = reasons[0]
        elif function.name not in self.lua_names:
            try:
                member = self.member(function, rules.RENAMED.get(name) or self.usual_name(function))
                self.add(member)
                self.lua_names[function.name] = member.title
                if name in rules.ALSO:
                    self.add(self.member(function, rules.ALSO[name]))
            except Unbindable as error:
                self.problems.append(f"{function.name}: {error}")
