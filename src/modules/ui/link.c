/* The links of a label. Each is a control over its words, so it takes pointers and the focus as a button does. A link that
 * wraps or changes direction has a control for each piece, and only the first takes the focus. */
#include "base/memory.h"
#include "modules/text/label_watch.h"
#include "modules/ui/draw.h"

#include <string.h>

typedef struct link_watch {
    coir_label_watch watch;
    coir_link_fn *fn;
    coir_node group; /* of the controls */
    coir_node *pieces;
    uint32_t piece_count, piece_capacity;

    /* What those were placed for. */
    bool placed;
    uint64_t layout_serial;
    uint32_t hidden;
    coir_vec2 corner;
} link_watch;

typedef struct link_record {
    coir_control control;
    coir_node label;
    uint32_t start;  /* of its link, in bytes */
    uint64_t target; /* a hash of it */
} link_record;

static coir_vec2 measure(coir_control *control)
{
    return control->fixed;
}

static void draw(coir_control *control)
{
    coir_rect rect = coir_centered(control->visual.size);
    if (control->visual.enabled && (control->visual.hovered || control->visual.pressed)) {
        coir_color color = control->theme.accent;
        color.a = control->visual.pressed ? 96 : 48;
        coir_ui_draw_box(control, coir_grown(rect, 1), 3, color);
    }
    coir_ui_draw_focus_ring(control, (coir_rect){rect.x, rect.y + 2, rect.width, rect.height - 4}, 1);
}

static const char *link_at(const coir_label *label, uint32_t offset)
{
    return label->spans.count > 0 ? &label->spans.names[coir_spans_at(&label->spans, offset)->link] : "";
}

/* The text may have changed since the control was placed. The callback gets a copy, since it may change the text again. */
static void activate(coir_control *control)
{
    const link_record *link = (link_record *)control;
    coir_found found = coir_stage_find_silently(link->label);
    const coir_label *label = found.stage ? coir_label_of(found.stage, found.index) : NULL;
    link_watch *own = label ? (link_watch *)label->watches[COIR_LABEL_LINK_WATCH] : NULL;
    const char *target = own ? link_at(label, link->start) : NULL;
    char *copy = target && coir_hash_text(0, target) == link->target ? coir_string_copy(target) : NULL;
    if (copy) {
        coir_lifetime_pin(&control->lifetime);
        coir_lifetime_pin(&own->watch.lifetime);
        COIR_CALLBACK(own->fn(own->watch.user, link->label, copy));
        coir_free(copy);
        coir_lifetime_unpin(&own->watch.lifetime);
        coir_lifetime_unpin(&control->lifetime);
    }
}

static const coir_control_kind kind = {
    .noun = "link",
    .size = sizeof(link_record),
    .measure = measure,
    .draw = draw,
    .interactive = true,
    .activate = activate,
    .clicks = true,
};

/* ---- Placing them ---- */

static coir_node create_piece(const link_watch *own, coir_vec2 size)
{
    link_record *link = coir_control_begin(own->group, &kind, size);
    if (!link) {
        return (coir_node){0};
    }
    link->label = own->watch.label;
    return coir_control_finish(&link->control, coir_control_add_shape(&link->control), NULL, NULL);
}

/* Controls are reused in order, so a link keeps the focus while the text is revealed or wrapped again. */
static bool place_piece(link_watch *own, uint32_t index, coir_rect rect, const link_record *from, bool is_first)
{
    coir_vec2 size = {rect.width, rect.height};
    if (index == own->piece_count) {
        if (!COIR_RESERVE(own->pieces, own->piece_capacity, index + 1)) {
            return false;
        }
        own->pieces[own->piece_count++] = (coir_node){0};
    }
    if (!coir_node_alive(own->pieces[index])) {
        own->pieces[index] = create_piece(own, size);
    }
    coir_node node = own->pieces[index];
    link_record *link = (link_record *)coir_control_of(node);
    if (!link) {
        return false;
    }
    link->start = from->start;
    link->target = from->target;
    return coir_node_set_size(node, size) &&
           coir_node_set_position(node, (coir_vec2){rect.x + size.x / 2, rect.y + size.y / 2}) &&
           (coir_ui_focusable(node) == is_first || coir_ui_set_focusable(node, is_first));
}

/* For the link between two offsets. `count` is of the pieces so far. */
static bool place_link(link_watch *own, const coir_label *label, int from, int to, uint32_t *count)
{
    const coir_text_layout *layout = &label->layout;
    const link_record link = {.start = (uint32_t)from, .target = coir_hash_text(0, link_at(label, (uint32_t)from))};
    uint32_t first = *count;
    for (uint32_t i = coir_text_layout_line_of(layout, from, false); from < to && i < layout->line_count; i++) {
        const coir_text_line *line = &layout->lines[i];
        int next = i + 1 < layout->line_count ? (int)layout->stops[line[1].first_stop].offset : to;
        coir_text_extent extents[COIR_TEXT_MAX_EXTENTS];
        for (uint32_t j = 0, found = coir_text_layout_extents(layout, from, next < to ? next : to, extents); j < found;
             j++) {
            /* Spaces that hang outside the line are left out. */
            float left = fmaxf(extents[j].left, line->indent), right = fminf(extents[j].right, line->indent + line->width);
            coir_rect rect = {own->corner.x + left, own->corner.y - line->top - line->height, right - left, line->height};
            if (rect.width > 0 && !place_piece(own, *count, rect, &link, *count == first)) {
                return false;
            }
            *count += rect.width > 0;
        }
        from = next;
    }
    return true;
}

static bool place_links(link_watch *own, const coir_label *label, uint32_t *count)
{
    const coir_spans *spans = &label->spans;
    uint32_t shown = label->layout.stops[coir_label_character_count(label) - label->hidden].offset;
    for (uint32_t i = 0, next = 0; i < spans->count && spans->items[i].start < shown; i = next) {
        const char *target = &spans->names[spans->items[i].link];
        while (next < spans->count && (spans->items[next].link == spans->items[i].link ||
                                       strcmp(&spans->names[spans->items[next].link], target) == 0)) {
            next++;
        }
        uint32_t end = next < spans->count && spans->items[next].start < shown ? spans->items[next].start : shown;
        if (*target != '\0' && !place_link(own, label, (int)spans->items[i].start, (int)end, count)) {
            return false;
        }
    }
    return true;
}

/* The controls are drawn behind the text. Their places are measured, so a replay's check leaves them out. */
static bool add_group(link_watch *own, coir_stage *stage)
{
    own->group = coir_node_create(own->watch.label);
    own->piece_count = 0;
    if (own->group.id) {
        coir_link_set(stage, coir_handle_index(own->group.id), COIR_LINK_PART, true);
    }
    return own->group.id && coir_node_set_z(own->group, -1);
}

static void place_pieces(link_watch *own, coir_found found)
{
    const coir_label *label = coir_label_of(found.stage, found.index);
    coir_vec2 corner = coir_label_corner(label, &found.stage->props[found.index]);
    bool has_group = coir_node_alive(own->group);
    if (has_group && own->placed && own->layout_serial == label->layout_serial && own->hidden == label->hidden &&
        coir_same_vec2(own->corner, corner)) {
        return;
    }
    own->layout_serial = label->layout_serial;
    own->hidden = label->hidden;
    own->corner = corner;
    uint32_t count = 0;
    own->placed = (has_group || add_group(own, found.stage)) && place_links(own, label, &count);
    bool all_hidden = count == 0 && label->hidden > 0;
    while (own->piece_count > count) {
        coir_node piece = own->pieces[--own->piece_count];

        /* The focus returns to the label when the first link is revealed. */
        const coir_control *control = coir_control_of(piece);
        if (control && control == control->ui->focus.control && all_hidden) {
            control->ui->focus.pending = own->watch.label;
        }
        if (coir_node_alive(piece)) {
            coir_node_destroy(piece);
        }
    }
}

static void update_links(coir_label_watch *watch, coir_found found)
{
    link_watch *own = (link_watch *)watch;
    place_pieces(own, found);
    const coir_ui *ui = own->piece_count > 0 && coir_node_alive(own->pieces[0]) ? coir_ui_of(found.stage) : NULL;
    if (ui && ui->focus.pending.id == watch->label.id) {
        coir_ui_set_focus(own->pieces[0]);
    }
}

static void release(coir_label_watch *watch)
{
    link_watch *own = (link_watch *)watch;
    if (coir_node_alive(own->group)) {
        coir_node_destroy(own->group);
    }
    coir_free(own->pieces);
}

bool coir_label_on_link(coir_node label, coir_link_fn *fn, void *user, coir_call_fn *cleanup)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find_type(label, &coir_label_type);
    link_watch *own = found.stage && fn ? coir_alloc(sizeof *own) : NULL;
    if (!found.stage || (fn && !own)) {
        return false;
    }
    if (own) {
        *own = (link_watch){.watch = {.before_draw = update_links, .release = release, .user = user, .cleanup = cleanup},
                            .fn = fn};
    }
    return coir_label_set_watch(found, COIR_LABEL_LINK_WATCH, own ? &own->watch : NULL);
}
