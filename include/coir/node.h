/* Nodes: the tree that a director draws.
 *
 * A node is created under a parent and lives until it, an ancestor or its director is destroyed. It is
 * placed relative to its parent's anchor, in design points with y up. Siblings draw by z, then in the
 * order that they were added, and those with a negative z draw behind their parent.
 *
 * A call with a null or stale node, or with a number that is not finite, fails and changes
 * nothing; a getter then gives zero. */
#pragma once

#include <coir/image.h>
#include <coir/math.h>
#include <coir/scheduler.h>
#include <coir/shader.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef void coir_node_fn(void *user, coir_node node);

/* ---- Creating and destroying ---- */

/* A node that draws nothing, for grouping others. It has no size, and its anchor is (0, 0). */
coir_node coir_node_create(coir_node parent);

/* Destroys the node and everything under it. Exit hooks run first, while the nodes still work. Then their
 * handles go stale, their tasks, actions and listeners are cancelled, and their user data is cleaned up,
 * children first. */
bool coir_node_destroy(coir_node node);
bool coir_node_destroy_children(coir_node node);

/* Whether the handle names a node. It reports no error. */
bool coir_node_alive(coir_node node);

/* What made the node, as a word that lasts as long as the program: "sprite" for coir_sprite_create, and so on. A plain node
 * is a "group", and a rectangle a "rectangle". Under a tilemap there are a "map_layer", a "map_object" and a "map_row". */
const char *coir_node_kind(coir_node node);

/* Whether the node is in the running scene. */
bool coir_node_running(coir_node node);

/* `enter` is called when the node comes into the running scene, parents first, and `exit` when
 * it has left it, children first. They alternate, receive the node's user data, and may be null.
 * A node that is running when it is first given hooks enters at once. */
bool coir_node_set_hooks(coir_node node, coir_node_fn *enter, coir_node_fn *exit);

/* `cleanup`, if not null, is called once with `user`: when the node is destroyed, or when other data
 * replaces it. Setting the same `user` again only replaces the cleanup. If this call fails, it is not
 * called. */
bool coir_node_set_user(coir_node node, void *user, coir_call_fn *cleanup);
void *coir_node_user(coir_node node);

/* Calls `fn` once, when the node has been destroyed and its handle is stale. A node may have any number of these, so a
 * library can use one and leave the user data to the game. They run in the order added, with the cleanups of its tasks. */
bool coir_node_on_destroy(coir_node node, coir_call_fn *fn, void *user);

/* ---- Time ---- */

/* The scope for the node's tasks. They are paused while the node is outside the running scene, while it or
 * an ancestor is paused, and, unless it is on the UI clock, while the director is paused. The scope is
 * destroyed with the node, and in no other way. */
coir_scope coir_node_scope(coir_node node);

/* The scheduler that the node was created under; see <coir/layer.h>. */
coir_scheduler *coir_node_scheduler(coir_node node);

/* Pauses the tasks, actions and listeners of the node and of everything under it. They are still drawn.
 * The getter gives the node's own setting, even if an ancestor is paused. */
bool coir_node_set_paused(coir_node node, bool paused);
bool coir_node_paused(coir_node node);

/* ---- The tree ---- */

/* Moves the node, with its own position and other values unchanged, to be the last child of `parent` with
 * its z. Fails if the node is a scene or is being destroyed, if it would be under itself, or if `parent`
 * has another director or another scheduler. A UI layer may move to a parent on any scheduler. */
bool coir_node_set_parent(coir_node node, coir_node parent);

/* Takes the node out of the tree and keeps it, paused, for a later coir_node_set_parent. Fails if it is
 * being destroyed. */
bool coir_node_detach(coir_node node);

/* These give null, and no error, when there is no such node. Children come in drawing order. */
coir_node coir_node_parent(coir_node node);
coir_node coir_node_first_child(coir_node node);
coir_node coir_node_next_sibling(coir_node node);
int coir_node_child_count(coir_node node);

/* Copies up to `capacity` of the children, in drawing order, and returns how many. Use it for a loop that
 * changes their z, as in a y-sort, because changing z reorders the siblings during the loop. */
int coir_node_children(coir_node node, coir_node *children, int capacity);

/* The name is copied, and need not be unique. A node with none has the name "". The getter's result lasts
 * until the node is renamed or destroyed. */
bool coir_node_set_name(coir_node node, const char *name);
const char *coir_node_name(coir_node node);

/* The first node under `node` with this name: a child if there is one, or else the first at any
 * depth, depth first. Null, and no error, if there is none. */
coir_node coir_node_find(coir_node node, const char *name);

bool coir_node_set_z(coir_node node, int z);
int coir_node_z(coir_node node);

/* Draws the node and everything under it above the rest of its scene, as a dragged card needs. It keeps its parent, its
 * place and its opacity, and escapes the clipping, masks, effects and canvases of all its ancestors but the scene.
 * Pointers agree. Of several such nodes, the one that was set last is in front. A scene is refused. */
bool coir_node_set_on_top(coir_node node, bool on_top);
bool coir_node_on_top(coir_node node);

/* ---- Placement. A node is skewed, then scaled, then rotated, about its anchor. ---- */

bool coir_node_set_position(coir_node node, coir_vec2 position);
coir_vec2 coir_node_position(coir_node node);

/* Degrees clockwise. The value is kept as given, not wrapped. */
bool coir_node_set_rotation(coir_node node, float degrees);
float coir_node_rotation(coir_node node);

bool coir_node_set_scale(coir_node node, coir_vec2 scale);
coir_vec2 coir_node_scale(coir_node node);

/* `x` leans the top to the right, and `y` lifts the right side. A right angle is refused. */
bool coir_node_set_skew(coir_node node, coir_vec2 degrees);
coir_vec2 coir_node_skew(coir_node node);

/* The point of the node's rectangle that lies at its position: (0, 0) is the bottom left and (1, 1) the
 * top right. For a sprite, the default is the centre. */
bool coir_node_set_anchor(coir_node node, coir_vec2 anchor);
coir_vec2 coir_node_anchor(coir_node node);

/* The rectangle that a sprite is stretched over, and that hit tests and clipping use. Unlike a
 * scale, it does not affect children. */
bool coir_node_set_size(coir_node node, coir_vec2 size);
coir_vec2 coir_node_size(coir_node node);

/* ---- Spaces. A node's space is the one that its children are placed in. The world is the
 * view's design points, as in pointer events. ---- */

coir_vec2 coir_node_to_world(coir_node node, coir_vec2 point);

/* Fails if a scale of zero has flattened the node. */
coir_vec2 coir_node_from_world(coir_node node, coir_vec2 point);

/* The axis-aligned bounding box of the node's rectangle, without its children, in its parent's space or in the world. */
coir_rect coir_node_bounds(coir_node node);
coir_rect coir_node_world_bounds(coir_node node);

/* The hit test that pointers use: whether a point of the world is in the node's rectangle, where
 * it is visible and not clipped or masked. A scene or a layer with no size contains every point. */
bool coir_node_contains(coir_node node, coir_vec2 point);

/* ---- Appearance ---- */

/* A tint: it multiplies what the node draws, and not its children. */
bool coir_node_set_color(coir_node node, coir_color color);
coir_color coir_node_color(coir_node node);

/* Makes the node's colour multiply that of everything under it too. It starts as false. */
bool coir_node_set_cascade_color(coir_node node, bool cascade);
bool coir_node_cascade_color(coir_node node);

/* From 0 to 1, and clamped to that. It multiplies the opacity of everything under the node. */
bool coir_node_set_opacity(coir_node node, float opacity);
float coir_node_opacity(coir_node node);

/* A hidden node and everything under it are not drawn or hit, but they keep running. */
bool coir_node_set_visible(coir_node node, bool visible);
bool coir_node_visible(coir_node node);

bool coir_node_set_blend(coir_node node, coir_blend blend);
coir_blend coir_node_blend(coir_node node);

/* Draws the node, and not its children, with `shader`; null restores the engine's own. For a
 * whole subtree or screen, see coir_node_set_effects. */
bool coir_node_set_shader(coir_node node, coir_shader shader);
coir_shader coir_node_shader(coir_node node);

/* Cuts off what the node and its children draw outside its rectangle, however that is turned. For any other shape,
 * see <coir/mask.h>. */
bool coir_node_set_clipping(coir_node node, bool clipping);
bool coir_node_clipping(coir_node node);

#ifdef __cplusplus
}
#endif
