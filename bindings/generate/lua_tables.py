"""Writes the C tables that bindings/lua/api/tables.h describes, and the little code that tables cannot hold."""

import lua_rules as rules
from facts import short
from lua_plan import Member, Plan, Slot, camel, snake
from model import Function, Variable

NOTICE = "/* Generated from api.json. Do not edit. */\n"


def class_id(name: str) -> str:
    return f"COIR_LUA_CLASS_{snake(name).upper()}"


def record_id(name: str) -> str:
    return f"COIR_LUA_RECORD_{short(name).upper()}"


def enum_id(name: str) -> str:
    return f"COIR_LUA_ENUM_{short(name).upper()}"


def callback_name(name: str, function: int) -> str:
    return f"coir_lua_on_{short(name).removesuffix('_fn')}{function or ''}"


def declare(one: Variable, name: str) -> str:
    return f"{one.c}{'' if one.c.endswith('*') else ' '}{name}"


def callback_head(plan: Plan, name: str, function: int) -> str:
    callback = plan.callback_types[name]
    parameters = ", ".join(declare(one, one.name) for one in callback.parameters)
    return f"{declare(callback.result, callback_name(name, function))}({parameters})"


def c_enum(names: list[str], count: str) -> str:
    return "enum {\n" + "".join(f"    {name},\n" for name in [*names, count]) + "};\n"


def array(declaration: str, rows: list[str]) -> str:
    return f"{declaration} = {{\n" + "".join(f"    {row},\n" for row in rows) + "};\n"


def header(plan: Plan) -> str:
    symbols = sorted({hand.symbol for hand in rules.BY_HAND})
    parts = [
        NOTICE + "#pragma once\n\n#include <coir/coir.h>\n#include <coir/lua/lua.h>\n",
        c_enum([class_id(name) for name in plan.classes], "COIR_LUA_CLASS_COUNT"),
        c_enum([record_id(name) for name in plan.records], "COIR_LUA_RECORD_COUNT"),
        c_enum([enum_id(name) for name in plan.enums], "COIR_LUA_ENUM_COUNT"),
        c_enum([], f"COIR_LUA_MEMBER_COUNT = {len(plan.members)}"),
        c_enum([], f"COIR_LUA_MAX_FUNCTIONS = {max(function for _, function in plan.callbacks) + 1}"),
        "".join(f"int coir_lua_{symbol}(lua_State *state);\n" for symbol in symbols),
        "".join(f"{callback_head(plan, *key)};\n" for key in plan.callbacks),
    ]
    return "\n".join(parts)


class Writer:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.slots: list[str] = []
        self.runs: dict[tuple[str, ...], int] = {}
        self.thunks: dict[tuple[str, ...], str] = {}

    def detail(self, slot: Slot) -> str:
        if slot.kind == "CALLBACK":
            return str(list(self.plan.callbacks).index((slot.detail, slot.function)))
        naming = {"OBJECT": class_id, "PART": class_id, "STRUCT": record_id, "ENUM": enum_id, "FLAGS": enum_id}
        return naming[slot.kind](slot.detail) if slot.kind in naming else "0"

    def add_slots(self, slots: list[Slot], offsets: dict[str, str]) -> str:
        """Returns the first and the count. Calls with the same parameters share them."""
        rows = []
        for slot in slots:
            one = slot.variable
            count = offsets[one.count] if one.count else one.length
            flags = " | ".join(f"COIR_LUA_{flag}" for flag in sorted(slot.flags)) or "0"
            rows.append(f'{{"{one.name}", {offsets.get(one.name, 0)}, {count}, {flags}, COIR_LUA_{slot.kind}, {self.detail(slot)}}}')
        if tuple(rows) not in self.runs:
            self.runs[tuple(rows)] = len(self.slots)
            self.slots += rows
        return f"{{{self.runs[tuple(rows)]}, {len(rows)}}}"

    def add_parameters(self, function: Function, slots: list[Slot]) -> str:
        return self.add_slots(slots, {one.name: f"CELL({at})" for at, one in enumerate(function.parameters)})

    def thunk(self, function: Function) -> int:
        result, types = function.result.c, [one.c for one in function.parameters]
        key = (result, *types)
        if key not in self.thunks:
            arguments = ", ".join(f"*({one} *)(void *)&cells[{at}]" for at, one in enumerate(types))
            store = "(void)result;\n    " if result == "void" else f"*({result} *)result = "
            self.thunks[key] = (
                f"static void call_{len(self.thunks)}(coir_lua_any_fn *fn, coir_lua_cell *cells, void *result)\n{{\n"
                + ("" if result == "void" else f'    _Static_assert(sizeof({result}) <= COIR_LUA_RESULT_SIZE, "a large result");\n')
                + ("" if types else "    (void)cells;\n")
                + f"    {store}(({result} (*)({', '.join(types) or 'void'}))fn)({arguments});\n}}\n"
            )
        return list(self.thunks).index(key)

    def member(self, member: Member) -> str:
        owner = "COIR_LUA_CLASS_COUNT" if member.form == "FUNCTION" else class_id(member.owner)
        if member.by_hand or not member.function:
            symbol = member.by_hand.symbol if member.by_hand else ""
            how = f"(coir_lua_any_fn *)coir_lua_{symbol}, {{0, 0}}, 0"
        else:
            slots = self.add_parameters(member.function, member.slots)
            how = f"(coir_lua_any_fn *){member.function.name}, {slots}, {self.thunk(member.function)}"
        return f'{{"{member.title}", {how}, {owner}, COIR_LUA_{member.form}}}'

    def room(self, name: str) -> int:
        """At least its size, on any platform."""
        if name in rules.VALUES or name not in self.plan.structs:
            return 16 if name in ("coir_rect", "coir_circle") else 8
        return sum((8 if one.pointer else self.room(one.type)) * max(one.length, 1) for one in self.plan.structs[name].fields)

    def record(self, name: str) -> str:
        offsets = {one.name: f"offsetof({name}, {one.name})" for one in self.plan.structs[name].fields}
        slots = self.add_slots(self.plan.records[name], offsets)
        owner = class_id(camel(name)) if name in (*rules.VALUES, "coir_map_object") else "COIR_LUA_CLASS_COUNT"
        traits = f"{name in rules.VALUES}, {name in rules.POSITIONAL}".lower()
        return f'{{"{camel(name)}", {slots}, sizeof({name}), {self.room(name)}, {owner}, {traits}}}'

    def trampoline(self, place: int, name: str, function: int) -> str:
        callback = self.plan.callback_types[name]
        result = callback.result.c
        lines = [f"coir_lua_cell cells[{len(callback.parameters)}];"]
        lines += [f"memcpy(&cells[{at}], &{one.name}, sizeof({one.c}));" for at, one in enumerate(callback.parameters)]
        if result == "void":
            lines.append(f"coir_lua_invoke(user, {place}, cells, NULL);")
        else:
            default = int("ONE" in self.plan.callbacks[name, function][0].flags)
            lines += [f"{result} result = {default};", f"coir_lua_invoke(user, {place}, cells, &result);", "return result;"]
        return f"{callback_head(self.plan, name, function)}\n{{\n" + "".join(f"    {line}\n" for line in lines) + "}\n"

    def callback(self, name: str, function: int) -> str:
        slots = self.add_parameters(self.plan.callback_types[name], self.plan.callbacks[name, function])
        return f"{{(coir_lua_any_fn *){callback_name(name, function)}, {slots}, {function}}}"

    def classes(self) -> list[str]:
        rows = []
        for one in self.plan.classes.values():
            handle = "Node" if one.kind or one.name in rules.PARTS else one.name
            base = class_id(one.base) if one.base else "COIR_LUA_CLASS_COUNT"
            rows.append(f'{{"{one.name}", "{one.kind}", {base}, {class_id(handle)}}}')
        return rows

    def enums(self) -> tuple[list[str], list[str]]:
        rows: list[str] = []
        words: list[str] = []
        for enum in self.plan.enums.values():
            values = [one for one in enum.values if one.name != "COIR_KEY_LAST"]
            rows.append(f'{{"{camel(enum.name)}", {{{len(words)}, {len(values)}}}, {str(enum.open).lower()}}}')
            words += [f'{{"{one.short}", {one.name}}}' for one in values]
        return rows, words

    def event_records(self) -> list[str]:
        rows = []
        for one in self.plan.structs["coir_event"].fields:
            record = record_id(one.type) if one.type in self.plan.structs else "COIR_LUA_RECORD_COUNT"
            rows += [f"{{{event}, {record}}}" for event in one.events]
        return rows

    def source(self) -> str:
        plan = self.plan
        # The functions of a table such as coir.image come before coir.image itself.
        members = [self.member(one) for one in sorted(plan.members, key=lambda one: -one.owner.count("."))]
        records = [self.record(name) for name in plan.records]
        callbacks = [self.callback(*key) for key in plan.callbacks]
        enums, words = self.enums()
        constants = [f'{{"{one.name.removeprefix("COIR_")}", {one.name}}}' for one in plan.api.constants]
        parts = [
            NOTICE + '#include "api/binding.h"\n\n#include <stddef.h>\n#include <string.h>\n',
            "#define CELL(index) ((index) * sizeof(coir_lua_cell))\n",
            *self.thunks.values(),
            *(self.trampoline(place, *key) for place, key in enumerate(plan.callbacks)),
            array("coir_lua_thunk_fn *const coir_lua_thunks[]", [f"call_{at}" for at in range(len(self.thunks))]),
            array("const coir_lua_slot coir_lua_slots[]", self.slots),
            array("const coir_lua_member coir_lua_members[]", members),
            array("const coir_lua_record coir_lua_records[]", records),
            array("const coir_lua_callback coir_lua_callbacks[]", callbacks),
            array("const coir_lua_class coir_lua_classes[]", self.classes()),
            array("const coir_lua_enum coir_lua_enums[]", enums),
            array("const coir_lua_word coir_lua_words[]", words),
            array("const coir_lua_word coir_lua_constants[]", [*constants, "{NULL, 0}"]),
            array("const coir_lua_event_fields coir_lua_event_records[]", [*self.event_records(), "{COIR_EVENT_NONE, 0}"]),
        ]
        return "\n".join(parts)
