"""What a binding must know, and C's types do not say. Most of it follows from the headers' conventions; the rest is listed here.

A pattern matches `OWNER.NAME`, without `coir_`. The owner is a function, a callback or a struct, and a result is named `return`."""

import os
from fnmatch import fnmatchcase

from model import Api, Enum, Function, Variable

NULLABLE = """
    *.transition *_create.style text_measure.style label_set_style.style *_set_theme.theme ui_set_art.art font_set_family.family
    node_set_edge_anchor.desc node_set_mask.mask node_set_mask.desc bindings_set_menu.desc body_add*.desc character_add.desc
    physics_c*.desc physics_query_*.desc sound_play*.desc voice_cross_fade.desc voice_cross_fade.from voice_follow.node
    action_reveal.desc mesh_create.triangles trail_create.desc rope_create.desc fill_create.desc button_create.desc
    toggle_create.desc slider_create.desc progress_create.desc field_create.desc dropdown_create.desc radio_create.desc
    panel_create.desc row_create.desc column_create.desc grid_create.desc scroll_create.desc pages_create.desc lua_create.desc
    node_set_shader.shader action_set_name.name language_set.code translate_context*.context *.fallback
    physics_set_filter.fn label_on_*.fn node_set_hooks.* allocator_set.fn log_set_hook.fn
    gamepad_rumble_left.heavy gamepad_rumble_left.light text_input_active.area store_bytes.size
    node_parent.return node_first_child.return node_next_sibling.return node_find.return node_shader.return node_mask.return
    action_find.return character_floor.return director_scene.return director_focus.return director_preferred_language.return
    list_item.return map_find_*.return map_object_with_id.return tilemap_object.return value_key.return crash_recording.return
    load_done_fn.failure save_event.slot event.node contact_event.self joint_event.other tile_info.tileset map_tileset.image
"""
NEVER_NULL = "font_add_fallback.fallback"

# Places in a list, which a language that counts from 1 shifts. In the second group, -1 means none.
INDICES = """
    *.index *.player *.slot pages_set_value.page pages_value.return triangles_desc.indices text_character.offset
    label_caret.offset label_offset_at.return label_step.offset label_step.return
"""
INDICES_OR_NONE = """
    dropdown_desc.value dropdown_set_value.value dropdown_value.return radio_set_value.value radio_value.return list_index.return
    player_gamepad.return gamepad_set_player.player gamepad_player.return gamepad_rumble.index map_layer.parent
"""
FLAGS = {"anchor_desc.edges": "coir_anchor_edge", "key_event.modifiers": "coir_modifier"}
MASKS = "*.category *.ignored_categories *_category.return *_categories.return"

# Any other path names a file on the disk.
ASSET_PATHS = """
    *_load.path *_load_*.path atlas_load_with_sheet.sheet load_desc.paths load_desc.music load_desc.data file_*.path
    folder_list.folder director_add_search_path.folder director_add_file.path asset_event.path read_fn.path
"""
DISK_PATHS = "*.path *.paths *.folder *.file_name"

# A `bool` result says whether the call succeeded if its name has one of these words, and is otherwise an answer.
VERBS = """
    set add create destroy cancel unload load start stop clear remove delete flush close push pop replace quit emit send advance
    apply fade seek follow duck mix post begin end detach flash shake submit redraw refresh show edit burst sort rumble reset
    capture screenshot read list keys format escape run watch fail discard locate
"""
ANSWERS = """
    *_alive *_exists *_paused *_visible emitter_auto_destroy node_y_sort *_has_* *_contains *_overlaps*
"""
STATUSES = "*_set_* action_* label_on_* node_on_destroy"

# Calls that take only their object and return a value, but are not getters.
NOT_GETTERS = "*_create *_create_* random_bits vec2_* font_default character_drop_through"

# The member of coir_event's union that goes with the types whose short names start like this.
EVENT_MEMBERS = {
    "pointer": "pointer_", "key": "key_", "text": "text", "gamepad": "gamepad_", "binding": "binding_", "resize": "resize",
    "date": "date", "custom": "custom", "asset": "asset_", "save": "save_", "contact": "contact_", "joint": "joint_",
    "dt": "before_ after_ time_lost",
}  # fmt: skip

COUNTS = ("count", "size", "capacity", "frames", "fallback_size")


def short(name: str) -> str:
    return name.removeprefix("coir_")


def matches(name: str, patterns: str) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns.split())


def count_of(array: Variable, siblings: list[Variable]) -> Variable | None:
    singular = {"vertices": "vertex", "indices": "index"}.get(array.name, array.name.removesuffix("s"))
    names = [f"{singular}_count", f"{array.name}_count"] + ["argc"] * (array.name == "argv")
    following = siblings[siblings.index(array) + 1 :][:1]
    found = [one for one in siblings if one.name in names] + [one for one in following if one.name in COUNTS]
    return next((one for one in found if one.type in ("int", "size_t") and not one.pointer), None)


def describe(api: Api, owner: str, variables: list[Variable], are_parameters: bool) -> None:
    callbacks = {one.name for one in api.callbacks}
    objects = {one.name for one in api.opaque} | {"coir_random"}
    for one in variables:
        key = f"{short(owner)}.{one.name}"
        is_string = one.c == "const char *"
        written = are_parameters and one.pointer > 0 and not one.const and one.type not in objects and one.name != "argv"
        if one.name == "user" and one.c == "void *":
            one.role = "user"
        elif one.type in callbacks:
            one.role = "cleanup" if one.name == "cleanup" else "callback"
        elif one.pointer and not is_string and one.type not in objects and (count := count_of(one, variables)):
            one.role, one.count = "out_array" if written else "array", count.name
            count.role = "capacity" if written else "count"
        elif key == "image_create.pixels":
            one.role, one.count = "array", "width * height"
        elif written and one.type != "void":
            one.role = "in_out" if matches(key, "glyph_fn.effect *_close.* *_free.*") else "out"

        can_be_null = one.pointer > 0 or any(handle.name == one.type for handle in api.handles)
        one.nullable = can_be_null and not matches(key, NEVER_NULL) and (matches(key, NULLABLE) or one.role in ("user", "cleanup"))
        one.nullable = one.nullable and key != "node_set_hooks.node"
        one.none = one.type == "int" and matches(key, INDICES_OR_NONE)
        one.index = one.none or (one.type in ("int", "uint16_t") and matches(key, INDICES))
        one.flags = FLAGS.get(key, "")
        one.mask = one.type == "uint32_t" and matches(key, MASKS)
        if one.type == "char":
            one.path = "asset" if matches(key, ASSET_PATHS) else "disk" if matches(key, DISK_PATHS) else ""


def is_status(function: Function) -> bool:
    name = short(function.name)
    if function.result.c != "bool" or (matches(name, ANSWERS) and "_set_" not in name):
        return False
    return matches(name, STATUSES) or not set(name.split("_")[1:]).isdisjoint(VERBS.split())


def find_property(function: Function, objects: set[str]) -> None:
    name, given = short(function.name), function.parameters
    if not given or given[0].type not in objects:
        return
    if "_set_" in name and len(given) == 2:
        function.sets = name.replace("_set_", "_")
    elif len(given) == 1 and function.result.c != "void" and function.result.role != "status" and not matches(name, NOT_GETTERS):
        function.gets = name.removesuffix("_of")


def name_values(enum: Enum) -> None:
    prefix = os.path.commonprefix([one.name for one in enum.values]).rpartition("_")[0] + "_"
    for one in enum.values:
        one.short = one.name.removeprefix(prefix).lower()


def add_facts(api: Api) -> None:
    enums = {enum.name: enum for enum in api.enums}
    source, key = enums["coir_input_source"], enums["coir_key"]
    source.values = [one for one in api.constants if one.name.startswith("COIR_SOURCE_")]
    api.constants = [one for one in api.constants if one not in source.values]
    for enum in api.enums:
        name_values(enum)
        enum.flags = enum.name in FLAGS.values()
    source.values += [one for one in key.values if one.value != 0]
    source.open = key.open = True

    for struct in api.structs:
        describe(api, struct.name, struct.fields, False)
        for member in (one for one in struct.fields if one.role == "union"):
            starts = tuple(EVENT_MEMBERS.get(member.name, f"{member.name}_").split())
            member.events = [one.name for one in enums["coir_event_type"].values if one.short.startswith(starts)]

    objects = {one.name for one in api.handles + api.opaque}
    for function in api.callbacks + api.functions:
        describe(api, function.name, function.parameters, True)
        describe(api, function.name, [function.result], False)
    for function in api.functions:
        function.result.role = "status" if is_status(function) else "value"
        find_property(function, objects)
