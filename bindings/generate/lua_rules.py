"""Where Lua's names depart from the rules of docs/lua.md, what is written by hand, and what a script does not get.

Patterns are as in facts.py."""

from dataclasses import dataclass

LEFT_OUT = {
    "allocator_* log_set_hook": "it belongs to the whole process",
    "director_set_root file_locate": "it takes or gives a path on the disk, and a script has only the search paths",
    "error_*": "a failure is a Lua error",
    "main app_* director_create director_destroy director_advance director_mix": "it belongs to the host, which runs the loop",
    "record_* replay_open replay_close replay_describe replay_start replay_step replay_status": "use --record and --replay",
    "director_screenshot director_start_trace director_stop_trace": "it writes to any path; use --screenshot and --trace",
    "file_close name_list_free": "Lua frees its own strings and lists",
    "lua_*": "it is for the C program that embeds Lua",
}

# C name: owner and name. A name that ends in () is a method, though it could be a property.
RENAMED = {
    "rect_create": "coir.rectangle",
    "load_start": "coir.load",
    "body_add": "coir.body",
    "body_add_tiles": "coir.body.tiles",
    "character_add": "coir.character",
    "image_find": "coir.image.find",
    "image_exists": "coir.image.exists",
    "animation_find": "coir.animation.find",
    "animation_exists": "coir.animation.exists",
    "font_default": "coir.font.default",
    "emitter_preset": "coir.emitter.preset",
    "action_repeat": "Action.loop",
    "action_begin": "Action.begin_group",
    "action_end": "Action.end_group",
    "action_find": "Node.find_action",
    "physics_update_start": "Node.step_start",
    "rebind_start": "Node.rebind_start",
    "layout_size": "Node.layout_size",
    "list_index": "Node.list_index",
    "list_set_focus": "List.focus_item()",
    "pattern_set_scale": "Pattern.image_scale",
    "pattern_scale": "Pattern.image_scale",
    "drawable_set_bounds": "Drawable.set_bounds()",
    "tilemap_object": "Tilemap.object",
    "language_current": "Director.language",
    "language_set": "Director.language=",
    "language_set_source": "Director.source_language",
    "language_source": "Director.source_language",
    "clipboard_text": "Director.clipboard",
    "clipboard_set_text": "Director.clipboard",
    "crash_recording": "Director.crash_recording()",
}

# More names for calls that also have their usual one.
ALSO = {
    "timer_start": "Node.timer_start",
    "update_start": "Node.update_start",
    "action_set_name": "Action.named()",
    "pages_set_value": "Pages.value=",
}

# Subjects whose calls take a node, and are not a kind of node.
NODE_SUBJECTS = {"node": "Node", "ui": "Node", "body": "Body", "character": "Character", "camera": "Camera", "tilemap": "TileLayer"}
PARTS = ("Body", "Character", "Camera")
PART_MAKERS = {"body_add": "Body", "body_add_tiles": "Body", "character_add": "Character"}

# The kinds that no coir_KIND_create makes, and those that also take the calls of another.
OTHER_KINDS = {"map_layer": "TileLayer", "map_object": "MapSprite"}
BASES = {"Canvas": "Sprite", "Fill": "Sprite", "MapSprite": "Sprite", "Physics": "Layer"}

# Structs that are immutable values, and those that may be written as a list.
VALUES = ("coir_vec2", "coir_rect", "coir_circle", "coir_color")
POSITIONAL = (*VALUES, "coir_cell", "coir_spread")

# What may be left out. It is then zero, but for the last three groups.
OPTIONAL = "*.ease *.clock *.player director_quit.status gradient_*.degrees light_set_cone.softness"
DEFAULT_FOREVER = "action_repeat.count sprite_play.count"
DEFAULT_ONE = "director_add_search_path.scale"
DEFAULT_TRUE = "contact_filter_fn.return"
NEEDS_RESULT = "curve_fn.return"

# A number does for both parts of these vectors.
UNIFORM = "*.scale action_scale_by.change layer_set_parallax.factor"

# These give false for an object that has ended, and the next give false and a message for a failure of the disk.
MAY_HAVE_ENDED = "*_cancel voice_stop voice_fade_out"
MAY_FAIL = "store_flush slot_delete"


@dataclass
class ByHand:
    """A member that bindings/lua/api defines, as the C function coir_lua_SYMBOL."""

    name: str  # as in RENAMED, with () for a method and = for a setter
    symbol: str
    types: str  # for the annotations: a property's type, or `(PARAMETERS): RESULTS`, with ` or ` between overloads
    covers: str = ""  # the calls that it stands for. The first lends its comment, if there is no `doc`
    doc: str = ""


TICK = "fn: fun(dt: number)): coir.Task"
LISTEN = (
    "(type: coir.EventType, fn: coir.EventFn): coir.Listener or (type: coir.EventType, name: string, fn: coir.EventFn): coir.Listener"
)
LISTEN_DOC = "Calls `fn` for each event of a type. `name` is that of a binding or a custom event. Return true if it is handled."
HOOK = "fun(node: coir.AnyNode)"

BY_HAND = [
    ByHand("coir.vec2", "vec2", "(x: number, y: number): coir.Vec2", doc="A point or a vector. It cannot be changed."),
    ByHand("coir.rect", "rect", "(x: number, y: number, width: number, height: number): coir.Rect",
           doc="A rectangle, from its corner with the lowest coordinates. For a node, see coir.rectangle."),
    ByHand("coir.circle", "circle", "(center: coir.Vec2Like, radius: number): coir.Circle", doc="A circle, for hit tests and shapes."),
    ByHand("coir.color", "color", "(r: number, g: number, b: number, a?: number): coir.Color or (color: coir.ColorLike): coir.Color",
           doc='A colour, from parts of 0 to 255, or from text such as "#ffcc00". It cannot be changed.'),
    ByHand("Vec2.lerp()", "vec2_lerp", "(to: coir.Vec2Like, fraction: number): coir.Vec2", doc="The point that far towards `to`."),
    ByHand("Vec2.unpack()", "vec2_unpack", "(): number, number", doc="Its x and its y."),
    ByHand("Color.lerp()", "color_lerp", "(to: coir.ColorLike, fraction: number): coir.Color",
           doc="The colour that far towards `to`. `fraction` is clamped to 0 to 1."),
    ByHand("Color.with_alpha()", "color_with_alpha", "(alpha: number): coir.Color", doc="The same colour with another alpha."),

    *(ByHand(f"Node.{axis}", "node_coordinate", "number", doc=f"The {axis} of its position.") for axis in "xy"),
    *(ByHand(f"Node.{axis}=", "node_set_coordinate", "number") for axis in "xy"),
    ByHand("Node.get()", "node_get", "(name: string): any", "node_user node_set_user",
           "A field of the script's own, or nil if the node does not have it."),
    ByHand("Node.extend()", "node_extend", "(class: T): T",
           doc="Gives the node a class: a table with the methods and fields that it does not have itself. Returns the node."),
    ByHand("Node.director", "node_director", "coir.Director", doc="The director that it belongs to."),
    ByHand("Node.body", "node_body", "coir.Body", doc="Its physics body, or nil."),
    ByHand("Node.character", "node_character", "coir.Character", doc="Its character controller, or nil."),
    ByHand("Layer.camera", "layer_camera", "coir.Camera", doc="The layer gets a camera when one of its values is first set."),
    *(ByHand(f"{part}.node", "part_node", "coir.AnyNode", doc="The node that it belongs to.") for part in PARTS),
    ByHand("Node.set_hooks()", "node_set_hooks", f"(enter?: {HOOK}, exit?: {HOOK})", "node_set_hooks"),
    ByHand("Node.on_destroy()", "node_on_destroy", "(fn: fun())", "node_on_destroy",
           "Calls `fn` once, when the node has been destroyed. Its own fields can still be read."),
    ByHand("Node.cancel_actions()", "node_cancel_actions", "(name?: string)", "action_cancel_all action_cancel_by_name",
           "Cancels the node's actions, or those with this name."),

    *(ByHand(f"{owner}.each_frame()", "each_frame", f"({TICK}", "each_frame", "Calls `fn` at the start of every frame, with its delta time.")
      for owner in ("Node", "Scope")),
    *(ByHand(f"{owner}.{name}()", name, f"(seconds: number, {TICK}", name) for owner in ("Node", "Scope") for name in ("after", "every")),
    ByHand("Node.each_step()", "each_step", f"({TICK}", "physics_each_step"),
    ByHand("coir.scheduler", "scheduler", "(): coir.Scheduler", "scheduler_create",
           "A scheduler that you advance yourself. It lasts until you destroy it, or the game ends."),
    ByHand("coir.scheduler.child", "scheduler_child", "(scope: coir.Scope|coir.Node): coir.Scheduler", "scheduler_create_child"),
    ByHand("Scheduler.destroy()", "scheduler_destroy", "()", "scheduler_destroy"),

    ByHand("Node.on()", "node_on", LISTEN, "node_on", LISTEN_DOC),
    ByHand("Director.on()", "director_on", LISTEN, "director_on", LISTEN_DOC),
    ByHand("Director.emit()", "director_emit", "(name: string, data?: any)", "director_emit"),

    ByHand("Node.run()", "node_run", "(fn: fun(...: any), ...: any): coir.Routine",
           doc="Starts `fn` now, as a coroutine that may call coir.wait. It pauses and ends with the node."),
    ByHand("coir.wait", "wait", "(seconds?: number): number or (what: coir.Action|coir.Routine) or "
           "(type: coir.EventType, name?: string): coir.Event",
           doc="In node:run: waits for a time, for the next frame, for an action or a routine to end, or for an event."),
    ByHand("Routine.alive", "routine_alive", "boolean", doc="Whether it has not ended yet."),
    ByHand("Routine.cancel()", "routine_cancel", "(): boolean",
           doc="Ends it, and closes its to-be-closed variables. Returns false if it had already ended."),

    ByHand("coir.random", "random", "(seed: integer): coir.Random", doc="A generator of your own, apart from the director's."),
    ByHand("Random.state", "random_state", "integer", doc="All of the generator. Save it, and set it to get the same numbers again."),
    ByHand("Random.state=", "random_set_state", "integer"),
    ByHand("coir.image", "image", "(director: coir.Director, width: integer, height: integer, pixels: string|coir.ColorLike[]): coir.Image",
           "image_create", "An image from a list of colours, or from a string of four bytes for each, in rows from the top."),
    ByHand("Director.capture()", "director_capture", "(): string, integer, integer", "director_capture",
           "Draws the game now. Returns four bytes for each pixel, in rows from the top, and the width and the height."),
    ByHand("Director.file_read()", "file_read", "(path: string): string?, string?", "file_read",
           "The bytes of a file in the search paths, or nil and a message."),
    ByHand("Director.add_file()", "director_add_file", "(path: string, bytes: string)", "director_add_file",
           "Gives a path to bytes in memory. Every call that takes a path finds them before any search path."),
    ByHand("Director.replay_add_state()", "replay_add_state", "(...: string|number|boolean)", "replay_add_state",
           "Adds values to this frame's check, so that a replay diverges as soon as they differ."),
    ByHand("Director.languages()", "director_languages", "(): string[]", "language_count language_code",
           "The codes of the loaded languages and of the source language, in order."),
    ByHand("coir.text_format", "text_format", "(pattern: string, values: table<string, string|number>): string", "text_format",
           'The pattern, with its value in place of each "{name}". "{{" and "}}" are single braces.'),
    ByHand("coir.markup_escape", "markup_escape", "(text: string): string", "markup_escape",
           "Markup that shows the text as it is. Use it for all that a player has typed."),
    ByHand("Data.root()", "data_root", "(): any", "data_root value_*", "A copy of the file's values, as plain Lua tables. A null is nil."),
    *(ByHand(f"Store.{name}()", f"store_{name}", f"(key: string, fallback: {lua}): {lua} or (key: string): {lua}?", f"store_{name}",
             "The key's value, or `fallback` if it is absent. A value of another type is an error.")
      for name, lua in (("int", "integer"), ("number", "number"), ("bool", "boolean"), ("string", "string"), ("bytes", "string"))),
    ByHand("Store.set_bytes()", "store_set_bytes", "(key: string, bytes: string)", "store_set_bytes"),
]  # fmt: skip

# Calls that a script has no need of, since it gets their result in another way.
REPLACED = {"properties_find": "properties are a plain table"}
