/* The properties that every node has, and those of the core's own types. */
#include "scene/appearance.h"
#include "scene/canvas.h"
#include "scene/layer.h"
#include "scene/properties.h"

static void put_pose(coir_property_sink *sink, uint32_t index)
{
    const coir_node_props *props = &sink->stage->props[index];
    const coir_node_pose *pose = &sink->stage->poses[index];
    coir_put_vec2(sink, "position", props->local.origin);
    coir_put_float(sink, "rotation", pose->rotation);
    coir_put_vec2(sink, "scale", pose->scale);
    coir_put_vec2(sink, "size", props->size);
}

static void put_common(coir_property_sink *sink, uint32_t index)
{
    const coir_stage *stage = sink->stage;
    const coir_node_props *props = &stage->props[index];
    coir_put_vec2(sink, "anchor", props->anchor);
    coir_put_vec2(sink, "skew", stage->poses[index].skew);
    coir_put_number(sink, "z", stage->links[index].z);
    coir_put_bool(sink, "visible", !(props->flags & COIR_NODE_HIDDEN));
    coir_put_float(sink, "opacity", props->opacity);
    coir_put_color(sink, "color", props->color);
    coir_put_blend(sink, "blend", props->blend);
    coir_put_bool(sink, "clipping", props->flags & COIR_NODE_CLIPS);
    coir_put_bool(sink, "y_sort", coir_link_has(stage, index, COIR_LINK_Y_SORTED));
    coir_put_bool(sink, "paused", coir_link_has(stage, index, COIR_LINK_PAUSED));
    coir_put_bool(sink, "running", coir_link_has(stage, index, COIR_LINK_RUNNING));
    if (props->flags & COIR_NODE_SHADED) {
        coir_put_shader(sink, "shader", coir_stage_extra(stage, index)->shader);
    }
    if (coir_is_mask(stage, index)) {
        coir_put_bool(sink, "is_mask", true);
    }
}

static void put_sprite(coir_property_sink *sink, uint32_t index)
{
    const coir_node_props *props = &sink->stage->props[index];
    coir_put_image(sink, "image", props->image);
    if (props->flags & COIR_NODE_CROPPED) {
        coir_put_rect(sink, "rect", sink->stage->sources[index]);
    }
    coir_put_bool(sink, "flip_x", props->flags & COIR_NODE_FLIP_X);
    coir_put_bool(sink, "flip_y", props->flags & COIR_NODE_FLIP_Y);
}

static void put_camera(coir_property_sink *sink, const coir_camera *camera)
{
    coir_put_group(sink, "camera");
    coir_put_vec2(sink, "position", camera->position);
    coir_put_float(sink, "zoom", camera->zoom);
    coir_put_float(sink, "rotation", camera->rotation);
    coir_put_bool(sink, "snap", camera->desc.snap);
    coir_put_list(sink, "shake");
    for (int i = 0; i < COIR_SHAKE_PULSES; i++) {
        const coir_shake_pulse *pulse = &camera->shake.pulses[i];
        if (camera->shake.now < pulse->end) {
            coir_put_group(sink, NULL);
            coir_put_float(sink, "distance", pulse->distance);
            coir_put_ticks(sink, "seconds", pulse->end - pulse->start);
            coir_put_ticks(sink, "remaining", pulse->end - camera->shake.now);
            coir_put_end(sink);
        }
    }
    coir_put_end(sink);
    coir_put_end(sink);
}

static void put_layer(coir_property_sink *sink, const coir_layer *layer)
{
    coir_put_choice(sink, "clock", (int)layer->clock, "parent ui own");
    coir_put_vec2(sink, "parallax", layer->parallax);
    if (layer->has_camera) {
        put_camera(sink, &layer->camera);
    }
}

static void put_canvas(coir_property_sink *sink, const coir_canvas *canvas)
{
    coir_put_group(sink, "canvas");
    coir_put_float(sink, "scale", canvas->desc.scale);
    coir_put_color(sink, "background", canvas->desc.background);
    coir_put_bool(sink, "keep", canvas->desc.keep);
    coir_put_number(sink, "clears", canvas->desc.keep ? canvas->clears : 0);
    coir_put_end(sink);
}

static void put_effects(coir_property_sink *sink, const coir_appearance *own)
{
    coir_put_list(sink, "effects");
    for (uint32_t i = 0; i < own->effect_count; i++) {
        const coir_effect *effect = &own->effects[i];
        coir_put_group(sink, NULL);
        coir_put_choice(sink, "kind", (int)effect->kind, "shader blur bloom outline");
        coir_put_shader(sink, "shader", effect->shader);
        coir_put_float(sink, "radius", effect->radius);
        coir_put_float(sink, "strength", effect->strength);
        coir_put_float(sink, "threshold", effect->threshold);
        coir_put_color(sink, "color", effect->color);
        coir_put_end(sink);
    }
    coir_put_end(sink);
}

/* Few nodes have these, so each is given only while it is set. */
static void put_appearance(coir_property_sink *sink, uint32_t index, const coir_appearance *own)
{
    if (own->flash.r || own->flash.g || own->flash.b || own->flash.a) {
        coir_put_color(sink, "flash_color", own->flash);
    }
    if (own->cascades) {
        coir_put_bool(sink, "cascade_color", true);
    }
    if (own->on_top) {
        coir_put_bool(sink, "on_top", true);
        coir_put_number(sink, "on_top_order", (double)own->on_top);
    }
    if (coir_appearance_has_parameters(own)) {
        coir_put_floats(sink, "parameter", own->parameters, COIR_MAX_PARAMETERS);
    }
    if (coir_mask_of(sink->stage, index)) {
        coir_put_group(sink, "mask");
        coir_put_choice(sink, "kind", (int)own->mask_desc.kind, "alpha shape");
        coir_put_float(sink, "threshold", own->mask_desc.threshold);
        coir_put_bool(sink, "inverted", own->mask_desc.inverted);
        coir_put_end(sink);
    }
    if (own->effect_count > 0) {
        put_effects(sink, own);
    }
}

/* What a person most often looks for comes first. */
void coir_properties_of_node(coir_property_sink *sink, uint32_t index)
{
    const coir_stage *stage = sink->stage;
    put_pose(sink, index);
    if (coir_stage_type(stage, index)->is_sprite) {
        put_sprite(sink, index);
    } else if (stage->props[index].kind == COIR_NODE_LAYER) {
        put_layer(sink, coir_layer_of(stage, index));
    } else if (stage->props[index].kind == COIR_NODE_CANVAS) {
        put_canvas(sink, coir_canvas_of(stage, index));
    }
    for (const coir_describer *const *each = coir_describers; *each; each++) {
        if ((*each)->node) {
            (*each)->node(sink, index);
        }
    }
    put_common(sink, index);
    if (coir_appearance_of(stage, index)) {
        put_appearance(sink, index, coir_appearance_of(stage, index));
    }
}
