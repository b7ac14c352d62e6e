"""Writes the annotations with which the Lua language server completes and checks a script."""

import re
import textwrap

import lua_rules as rules
from facts import short
from lua_plan import KEYWORDS, Member, Plan, Slot, camel, kind_of, snake

PREAMBLE = """\
---@meta
-- Coir's API, for the Lua language server. Generated from api.json. Do not edit.

---@alias coir.Vec2Like coir.Vec2|{x: number, y: number}|number[]
---@alias coir.RectLike coir.Rect|{x: number, y: number, width: number, height: number}|number[]
---@alias coir.CircleLike coir.Circle|{center: coir.Vec2Like, radius: number}|(coir.Vec2Like|number)[]
---@alias coir.ColorLike coir.Color|string|{r: number, g: number, b: number, a: number?}|number[]
---@alias coir.CellLike coir.Cell|integer[]
---@alias coir.SpreadLike coir.Spread|number|number[]
"""
OPERATORS = ["add(coir.Vec2Like)", "sub(coir.Vec2Like)", "mul(number|coir.Vec2)", "div(number|coir.Vec2)", "unm"]
SCALARS = {
    "BOOL": "boolean", "FLOAT": "number", "DOUBLE": "number", "STRING": "string", "PROPERTIES": "table<string, any>",
    "NAMES": "string[]", "EVENT": "coir.Event", "MAY_HAVE_ENDED": "boolean", "MAY_FAIL": "boolean, string?", "SELF": "coir.Action",
}  # fmt: skip
HIDDEN = ("USER", "CLEANUP")


def split_outside_brackets(text: str) -> list[str]:
    parts, depth = [""], 0
    for character in text:
        depth += (character in "(<{") - (character in ")>}")
        if character == "," and depth == 0:
            parts.append("")
        else:
            parts[-1] += character
    return [part.strip() for part in parts if part.strip()]


def split_signature(signature: str) -> tuple[list[str], list[str]]:
    depth = 0
    for at, character in enumerate(signature):
        depth += (character == "(") - (character == ")")
        if depth == 0:
            return split_outside_brackets(signature[1:at]), split_outside_brackets(signature[at + 2 :])
    raise ValueError(signature)


class Writer:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.lines: list[str] = [PREAMBLE]
        self.names = dict(plan.lua_names)
        self.names |= {one.name: f'"{one.short}"' for enum in plan.api.enums for one in enum.values}
        self.names |= {one.name: f"coir.{one.name.removeprefix('COIR_')}" for one in plan.api.constants}
        self.names |= {name: f"coir.{camel(name)}" for name in [*plan.enums, *plan.records, *plan.objects]}

        # A struct that only comes from the engine has all of its fields. Any other may leave some out.
        self.given: set[str] = {"coir_app_desc"}
        returned: set[str] = set()
        for member in plan.members:
            self.note_structs(self.given, [one for one in member.slots[1:] if "OUT" not in one.flags])
            self.note_structs(returned, [one for one in member.slots if one is member.slots[0] or "OUT" in one.flags])
        self.given -= {*rules.VALUES, "coir_map_object", "coir_cell"}
        self.both_ways = self.given & returned

    def note_structs(self, found: set[str], slots: list[Slot]) -> None:
        for slot in slots:
            if slot.kind == "STRUCT" and slot.detail not in found:
                found.add(slot.detail)
                self.note_structs(found, self.plan.records[slot.detail])

    def translate(self, doc: str) -> str:
        """The header's comment in Lua's words, without the sentences that are only about C's memory."""
        doc = re.sub(r"(?s)\n\n    .*?(?=\n\n[^ ]|$)", "", doc)
        about_c = r"[^.\n]*(`cleanup`|`user`|`capacity`|no cleanup|_free\b|valid (only )?until|valid only during|from 0\b(?! to))[^.\n]*\.?"
        doc = re.sub(about_c, "", doc).strip()
        doc = re.sub(r"\b(coir|COIR)_\w+", lambda name: self.names.get(name[0], name[0]), doc)
        return re.sub(r"\bNull\b", "Nil", re.sub(r"\bnull\b", "nil", doc))

    def comment(self, doc: str) -> None:
        for paragraph in self.translate(doc).splitlines():
            self.lines += [f"---{line}" for line in textwrap.wrap(paragraph, 120) or [""]]

    def field(self, name: str, lua_type: str, doc: str, prefix: str = "") -> None:
        text = " ".join(f"{prefix} {self.translate(doc)}".split())
        self.lines.append(f"---@field {name} {lua_type}{' # ' * bool(text)}{text}")

    # ---- Types ----

    def single(self, slot: Slot, given: bool) -> str:
        name = f"coir.{camel(slot.detail)}"
        if slot.kind == "OBJECT" and slot.detail == "Node":
            return "coir.Node" + "|coir.Body" * (slot.variable.name in ("body", "other")) if given else "coir.AnyNode"
        if slot.kind in ("OBJECT", "PART"):
            return f"coir.{slot.detail}" + "|coir.Node" * (given and slot.detail == "Scope")
        if slot.kind == "STRUCT" and not given and slot.detail in self.both_ways:
            return f"coir.Full{camel(slot.detail)}"
        if slot.kind == "STRUCT":
            return name + "Like" * (given and slot.detail in rules.POSITIONAL) + "|number" * (given and "UNIFORM" in slot.flags)
        if slot.kind == "FLAGS":
            return f"{name}|{name}[]|table<{name}, boolean>" if given else f"table<{name}, boolean>"
        if slot.kind == "STRING" and given and slot.variable.name == "text":
            return "string|number"
        if slot.kind == "EVENT" and given:
            return "table"
        return name if slot.kind in ("ENUM", "CALLBACK") else SCALARS.get(slot.kind, "integer")

    def type_of(self, slot: Slot, given: bool) -> str:
        single = self.single(slot, given)
        if slot.flags & {"LIST", "FIXED"}:
            return f"({single})[]" if "|" in single else f"{single}[]"
        return single

    def result_of(self, slot: Slot) -> str:
        """A node that may be nil is not marked so, since a game knows what it will find."""
        may_be_nil = slot.flags & {"OPTIONAL", "NONE"} and slot.kind not in ("OBJECT", "STRUCT") and "OUT" not in slot.flags
        return self.type_of(slot, False) + "?" * bool(may_be_nil)

    def signature(self, member: Member) -> str:
        result, *slots = member.slots
        is_count = any(one.variable.role == "out_array" for one in slots)
        parameters: list[str] = []
        results = [] if result.kind in ("VOID", "STATUS") or is_count else [self.result_of(result)]
        if member.function and results == ["coir.AnyNode"] and "_create" in member.function.name:
            results = [f"coir.{camel(kind_of(member.function))}"]
        for slot in (one for one in slots[member.form == "METHOD" :] if one.kind not in HIDDEN):
            name = slot.variable.name + "_" * (slot.variable.name in KEYWORDS)
            if "OUT" in slot.flags:
                results.append(self.result_of(slot))
                parameters += ["max?: integer"] * ("LIST" in slot.flags)
            else:
                optional = slot.flags & {"OPTIONAL", "NONE", "FOREVER", "ONE"} or slot.kind == "BOOL"
                parameters.append(f"{name}{'?' * bool(optional)}: {self.type_of(slot, True)}")
        return f"({', '.join(parameters)})" + (f": {', '.join(results)}" if results else "")

    def signatures(self, member: Member) -> list[str]:
        return member.by_hand.types.split(" or ") if member.by_hand else [self.signature(member)]

    def doc(self, member: Member) -> str:
        doc = member.by_hand.doc if member.by_hand else ""
        counted = [f"`{one.variable.name}`" for one in member.slots[1:] if "INDEX" in one.flags and member.form != "SETTER"]
        counted += ["the result"] * any("INDEX" in one.flags for one in member.slots[:1])
        note = f"\n\nCounted from 1: {', '.join(counted)}." if counted else ""
        return (doc or (member.function.doc if member.function else "")) + note

    # ---- Declarations ----

    def function(self, member: Member, name: str) -> None:
        first, *overloads = self.signatures(member)
        parameters, results = split_signature(first)
        self.lines.append("")
        self.comment(self.doc(member))
        self.lines += ["---@generic T"] * (results == ["T"])
        self.lines += [f"---@param {one.replace(': ', ' ', 1)}" for one in parameters]
        self.lines += [f"---@return {one}" for one in results]
        with_self = f"(self: coir.{member.owner}, " if member.form == "METHOD" else "("
        self.lines += [f"---@overload fun{with_self}{one[1:]}" for one in overloads]
        self.lines.append(f"function {name}({', '.join(one.partition(':')[0].rstrip('?') for one in parameters)}) end")

    def properties(self, owner: str) -> None:
        members = [one for one in self.plan.members if one.owner == owner]
        getters = {one.name: one for one in members if one.form == "GETTER"}
        setters = {one.name: one for one in members if one.form == "SETTER"}
        for name, member in (setters | getters).items():
            if member.by_hand:
                lua_type = member.by_hand.types
            elif name in getters:
                lua_type = self.result_of(member.slots[0])
            else:
                lua_type = self.type_of(member.slots[2], False)
            setter = setters.get(name)
            if setter and not setter.by_hand:
                # A field has one type. Where more can be assigned than is read, only `any` makes both pass.
                value = setter.slots[2]
                is_text = value.kind == "STRING" and (name == "text" or "OPTIONAL" in value.flags)
                lua_type += "|any" * ("UNIFORM" in value.flags or is_text or value.detail == "coir_color")
            access = "" if name in getters and setter else "Read-only." if name in getters else "Write-only."
            self.field(name, lua_type, self.doc(member), access)

    def fields(self, slots: list[Slot], given: bool = False, changed: bool = False) -> None:
        """A script sets the fields of a table that is `changed`, as well as reading them."""
        for slot in (one for one in slots if one.kind not in HIDDEN):
            note = "Counted from 1." if "INDEX" in slot.flags else ""
            lua_type = self.type_of(slot, True) if given else self.result_of(slot)
            lua_type += "|any" * (changed and slot.kind == "STRUCT")
            lua_type += "|false" * (given and "NONE" in slot.flags)
            self.field(slot.variable.name + "?" * given, lua_type, slot.variable.doc, note)

    def one_class(self, name: str) -> None:
        base, struct = self.plan.classes[name].base, f"coir_{snake(name)}"
        if struct in rules.VALUES:
            # A list may stand for it, and the fields of a partial class's base are not required.
            self.lines += ["", f"---@class coir.{name}Fields"]
            self.fields(self.plan.records[struct])
            self.lines += ["", f"---@class (partial) coir.{name}: coir.{name}Fields"]
        else:
            self.lines += ["", f"---@class coir.{name}" + (f": coir.{base}" if base else "")]
            self.fields(self.plan.records.get(struct, []))
        self.properties(name)
        self.lines += [f"---@operator {one}: coir.Vec2" for one in OPERATORS if name == "Vec2"]
        self.lines.append(f"local {name} = {{}}")
        for member in self.plan.members:
            if member.owner == name and member.form == "METHOD":
                self.function(member, f"{name}:{member.name}")

    def enums(self) -> None:
        for enum in self.plan.api.enums:
            self.lines.append("")
            self.comment(enum.doc)
            self.lines.append(f"---@alias coir.{camel(enum.name)}")
            for one in enum.values:
                doc = " ".join(self.translate(one.doc).split())
                self.lines.append(f'---| "{one.short}"{" # " * bool(doc)}{doc}')
            self.lines += ["---| integer"] * enum.open

    def records(self) -> None:
        for name, slots in self.plan.records.items():
            if camel(name) not in self.plan.classes:
                self.lines.append("")
                self.comment(self.plan.structs[name].doc)
                self.lines.append(f"---@class coir.{camel(name)}")
                self.fields(slots, name in self.given, name == "coir_glyph_effect")
                if name in self.both_ways:
                    self.lines += ["", "---As the engine returns it.", f"---@class coir.Full{camel(name)}: coir.{camel(name)}"]
                    self.fields(slots, changed=True)
                if name == "coir_app_desc":
                    self.field("start?", "fun(director: coir.Director)", "Builds the first scene and pushes it.")
                    self.field("cleanup?", "fun()", "Called last.")

    def events(self) -> None:
        union = [one.type for one in self.plan.structs["coir_event"].fields if one.type in self.plan.records]
        types: dict[str, dict[str, None]] = {}
        for struct in union:
            for slot in self.plan.records[struct]:
                types.setdefault(slot.variable.name, {})[self.result_of(slot).rstrip("?")] = None
        self.lines += ["", "---It has the fields that go with its type. The others are nil.", "---@class coir.Event"]
        self.field("type", "coir.EventType", "")
        self.field("node", "coir.AnyNode", "The node whose listener this is, or nil for the director's.")
        self.field("time", "number", "When the device reported this input, in seconds, or 0.")
        self.field("dt", "number", "In the update and draw events.")
        self.field("data", "any", "What director:emit was given.")
        for name, options in types.items():
            self.field(name, "|".join(options), "")

    def callbacks(self) -> None:
        self.lines.append("")
        for (name, function), (result, *slots) in self.plan.callbacks.items():
            if function == 0 or (name, 0) not in self.plan.callbacks:
                parameters = ", ".join(f"{one.variable.name}: {self.result_of(one)}" for one in slots)
                returns = "" if result.kind == "VOID" else f": {self.type_of(result, True)}{'?' * ('OPTIONAL' in result.flags)}"
                self.lines.append(f"---@alias coir.{camel(short(name))} fun({parameters}){returns}")

    def tables(self) -> None:
        functions = [one for one in self.plan.members if one.form == "FUNCTION"]
        tables = sorted({one.owner for one in functions} - {"coir"})
        self.lines += ["", "---@class coir"]
        for constant in self.plan.api.constants:
            self.field(constant.name.removeprefix("COIR_"), "integer", constant.doc)
        self.lines.append("coir = {}")
        for table in tables:
            constructors = [one for one in functions if one.title == table]
            self.lines.append("")
            self.comment("".join(self.doc(one) for one in constructors))
            self.lines.append(f"---@class {table}")
            self.lines += [f"---@overload fun{signature}" for one in constructors for signature in self.signatures(one)]
            self.lines.append(f"{table} = {{}}")
        for member in functions:
            if member.title not in tables:
                self.function(member, member.title)

    def any_node(self) -> None:
        kinds = [one.name for one in self.plan.classes.values() if one.kind]
        self.lines += ["", f"---@class coir.EveryKind: coir.Node, {', '.join(f'coir.{kind}' for kind in kinds)}"]
        names = [name for _, name in {(one.owner, one.name) for one in self.plan.members if one.owner in kinds}]
        for name in sorted({name for name in names if names.count(name) > 1}):
            self.field(name, "any", "Its type depends on the kind of node.")
        self.lines += ["", "---A node whose kind and fields are known only when the game runs."]
        self.lines.append("---@alias coir.AnyNode coir.EveryKind|any")

    def text(self) -> str:
        self.enums()
        self.callbacks()
        self.records()
        self.events()
        for name in self.plan.classes:
            self.one_class(name)
        self.any_node()
        self.tables()
        return "\n".join(self.lines) + "\n"
