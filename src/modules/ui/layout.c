/* Rows and columns. The work is done for a row that runs along x, with y down; a column swaps them. */
#include "base/check.h"
#include "modules/anchor/anchor.h"
#include "modules/ui/draw.h"
#include "modules/ui/records.h"
#include "scene/children.h"

#include <coir/layout.h>

static coir_vec2 swap_if_vertical(const coir_layout_record *layout, coir_vec2 v)
{
    return layout->vertical ? (coir_vec2){v.y, v.x} : v;
}

static bool is_member(const coir_control *control, uint32_t child)
{
    const coir_stage *stage = control->ui->stage;
    uint64_t id = coir_stage_handle(stage, child).id;
    if (id == control->parts.id || id == control->blocker.id) {
        return false;
    }
    coir_changes_watch(control->ui, child);
    return !(stage->props[child].flags & COIR_NODE_HIDDEN) && !coir_anchor_applies(stage, child);
}

/* The child after `child`, or with 0 the first. */
static uint32_t next_child(const coir_control *control, uint32_t child)
{
    coir_stage *stage = control->ui->stage;
    return child ? coir_children_next(stage, child) : coir_children_first(stage, coir_control_index(control));
}

uint32_t coir_layout_next_member(const coir_control *control, uint32_t child)
{
    do {
        child = next_child(control, child);
    } while (child && !is_member(control, child));
    return child;
}

/* Null for a child whose size is only the game's to set. */
static coir_control *sized_control(const coir_ui *ui, uint32_t index)
{
    coir_control *control = coir_control_at(ui, index);
    return control && control->kind->measure ? control : NULL;
}

coir_vec2 coir_layout_natural_size(const coir_ui *ui, uint32_t member)
{
    const coir_control *control = sized_control(ui, member);
    return control ? control->natural : ui->stage->props[member].size;
}

void coir_layout_restore_panel(coir_control *control, coir_slices *slices)
{
    if (control->parts.id && !coir_node_alive(control->parts)) {
        coir_skin skin = coir_slices_image_size(control, slices->skin.image).x > 0 ? slices->skin : (coir_skin){0};
        *slices = (coir_slices){0};
        coir_slices_add(control, slices, &skin);
        control->dirty = true;
    }
}

static coir_vec2 measure(coir_control *control)
{
    coir_layout_record *layout = (coir_layout_record *)control;
    coir_layout_restore_panel(control, &layout->slices);
    if (!control->last_measured) {
        layout->needed = (coir_vec2){0};
        layout->count = 0;
    }
    coir_stage *stage = control->ui->stage;
    for (uint32_t child = next_child(control, control->last_measured); child; child = coir_children_next(stage, child)) {
        control->last_measured = child;
        if (!is_member(control, child)) {
            continue;
        }
        coir_vec2 size = swap_if_vertical(layout, coir_layout_natural_size(control->ui, child));
        layout->needed.x += size.x + (layout->count++ > 0 ? layout->desc.spacing : 0);
        layout->needed.y = fmaxf(layout->needed.y, size.y);
    }
    float padding = 2 * layout->desc.padding;
    return swap_if_vertical(layout, (coir_vec2){layout->needed.x + padding, layout->needed.y + padding});
}

/* How much of the room to spare goes before what is aligned. */
static float fraction_before(coir_layout_align align)
{
    return align == COIR_LAYOUT_START ? 0 : align == COIR_LAYOUT_END ? 1 : 0.5F;
}

/* `corner` is the child's top left, rightward and downward from the layout's. */
static void put(const coir_control *control, uint32_t child, coir_vec2 corner)
{
    coir_stage *stage = control->ui->stage;
    const coir_node_props *props = &stage->props[child];
    coir_rect outer = coir_props_rect(&stage->props[coir_control_index(control)]), inner = coir_props_rect(props);
    coir_vec2 position = {outer.x + corner.x - inner.x, outer.y + outer.height - corner.y - inner.height - inner.y};
    if (!coir_same_vec2(position, props->local.origin) && isfinite(position.x + position.y)) {
        coir_node_set_position(coir_stage_handle(stage, child), position);
    }
}

void coir_layout_put_in_cell(const coir_control *control, uint32_t member, coir_rect cell, bool stretch)
{
    coir_control *sized = sized_control(control->ui, member);
    if (sized) {
        coir_control_fit(sized, stretch ? (coir_vec2){cell.width, cell.height} : (coir_vec2){0});
    }
    coir_vec2 own = control->ui->stage->props[member].size;
    put(control, member, (coir_vec2){cell.x + (cell.width - own.x) / 2, cell.y + (cell.height - own.y) / 2});
}

static void place(coir_control *control)
{
    const coir_layout_record *layout = (coir_layout_record *)control;
    const coir_layout_desc *desc = &layout->desc;
    coir_vec2 size = swap_if_vertical(layout, control->written);
    float spare = size.x - 2 * desc->padding - layout->needed.x, room = size.y - 2 * desc->padding;
    bool spread = desc->justify == COIR_LAYOUT_FILL && layout->count > 1 && spare > 0;
    float gap = desc->spacing + (spread ? spare / (float)(layout->count - 1) : 0);
    float along = desc->padding + (spread ? 0 : spare * fraction_before(desc->justify));

    for (uint32_t child = coir_layout_next_member(control, 0); child; child = coir_layout_next_member(control, child)) {
        coir_control *member = sized_control(control->ui, child);
        if (member) {
            coir_control_fit(member, swap_if_vertical(layout, (coir_vec2){0, desc->align == COIR_LAYOUT_FILL ? room : 0}));
        }
        coir_vec2 own = swap_if_vertical(layout, control->ui->stage->props[child].size);
        put(control, child,
            swap_if_vertical(layout, (coir_vec2){along, desc->padding + (room - own.y) * fraction_before(desc->align)}));
        along += own.x + gap;
    }
}

static void draw(coir_control *control)
{
    const coir_layout_record *layout = (coir_layout_record *)control;
    if (layout->desc.panel || layout->slices.skin.image.id) {
        coir_slices_draw_panel(control, &layout->slices);
    }
}

static coir_slices *art_of(coir_control *control, coir_part part)
{
    return part == COIR_PART_BACKGROUND ? &((coir_layout_record *)control)->slices : NULL;
}

static bool check_desc(const coir_layout_desc *desc)
{
    return coir_check_range("the spacing", desc->spacing, 0, 1e6) &&
           coir_check_range("the padding", desc->padding, 0, 1e6) &&
           coir_check_enum("alignment", (int)desc->align, COIR_LAYOUT_FILL) &&
           coir_check_enum("alignment", (int)desc->justify, COIR_LAYOUT_FILL);
}

static uint64_t hash(const coir_control *control)
{
    const coir_layout_record *layout = (const coir_layout_record *)control;
    return layout->desc.panel || layout->slices.skin.image.id ? coir_slices_hash(control, 6, &layout->slices) : 0;
}

static const coir_control_kind kind = {.noun = "row or column",
                                       .name = "row",
                                       .size = sizeof(coir_layout_record),
                                       .measure = measure,
                                       .place = place,
                                       .draw = draw,
                                       .hash = hash,
                                       .art = art_of};

bool coir_layout_runs(const coir_control *control, bool vertical)
{
    return control->kind == &kind && ((const coir_layout_record *)control)->vertical == vertical;
}

static coir_node create(coir_node parent, const coir_layout_desc *desc, bool vertical)
{
    const coir_layout_desc given = desc ? *desc : (coir_layout_desc){0};
    coir_layout_record *layout = check_desc(&given) ? coir_control_begin(parent, &kind, given.size) : NULL;
    if (!layout) {
        return (coir_node){0};
    }
    layout->desc = given;
    layout->vertical = vertical;
    coir_stage_set_kind(coir_stage_find(layout->control.node), vertical ? "column" : "row");
    bool complete =
        !(given.panel || given.skin.image.id) || coir_slices_add(&layout->control, &layout->slices, &given.skin);
    return coir_control_finish(&layout->control, complete, NULL, NULL);
}

coir_node coir_row_create(coir_node parent, const coir_layout_desc *desc)
{
    COIR_API_CALL;
    return create(parent, desc, false);
}

coir_node coir_column_create(coir_node parent, const coir_layout_desc *desc)
{
    COIR_API_CALL;
    return create(parent, desc, true);
}
