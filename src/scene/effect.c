/* The calls of <coir/effect.h>. effect_draw.c draws a chain. */
#include "base/check.h"
#include "render/shaders.h"
#include "scene/appearance.h"

/* ---- Flashes ---- */

/* It owns `timer`, and cancels the last one, which has no cleanup to call. */
static void set_flash(coir_stage *stage, coir_appearance *own, coir_color color, coir_task timer)
{
    if (coir_task_alive(own->flash_timer)) {
        coir_task_cancel(own->flash_timer);
    }
    stage->flash_count += (uint32_t)((color.a > 0) - (own->flash.a > 0));
    stage->fading_count += (uint32_t)((timer.id != 0) - (own->flash_timer.id != 0));
    own->flash = color.a > 0 ? color : (coir_color){0};
    own->flash_start = color.a;
    own->flash_timer = timer;
}

bool coir_node_set_flash_color(coir_node node, coir_color color)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find(node);
    coir_appearance *own = found.stage ? coir_appearance_edit(found) : NULL;
    if (own) {
        set_flash(found.stage, own, color, (coir_task){0});
    }
    return own && coir_appearance_end_edit(found);
}

/* A flash only reads its timer, and so pauses and slows down with its node. */
static void do_nothing(void *user, float dt)
{
    (void)user, (void)dt;
}

bool coir_node_flash(coir_node node, coir_color color, double seconds)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find(node);
    if (found.stage && seconds == 0) {
        return coir_node_set_flash_color(node, (coir_color){0});
    }
    coir_scope scope = found.stage ? coir_node_scope(node) : (coir_scope){0};
    coir_task timer = scope.id ? coir_after(scope, seconds, do_nothing, NULL) : (coir_task){0};
    coir_appearance *own = timer.id ? coir_appearance_edit(found) : NULL;
    if (own) {
        set_flash(found.stage, own, color, timer);
    } else if (timer.id) {
        coir_task_cancel(timer);
    }
    return own != NULL;
}

/* It is rounded up, so that it is zero only when the timer has ended. */
static coir_color flash_now(const coir_appearance *own)
{
    if (!own->flash_timer.id) {
        return own->flash;
    }
    double left = coir_task_alive(own->flash_timer) ? 1 - coir_task_progress(own->flash_timer) : 0;
    coir_color color = {own->flash.r, own->flash.g, own->flash.b, (uint8_t)ceil(own->flash_start * left)};
    return color.a > 0 ? color : (coir_color){0};
}

coir_color coir_node_flash_color(coir_node node)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find(node);
    const coir_appearance *own = found.stage ? coir_appearance_of(found.stage, found.index) : NULL;
    return own ? flash_now(own) : (coir_color){0};
}

void coir_flashes_fade(coir_stage *stage)
{
    for (uint32_t i = 1; i < stage->free_appearances.end && stage->fading_count > 0; i++) {
        coir_appearance *own = &stage->appearances[i];
        coir_found node = {stage, own->node};
        coir_color color = flash_now(own);
        if (own->flash_timer.id && color.a == 0) {
            set_flash(stage, coir_appearance_edit(node), color, (coir_task){0});
            coir_appearance_end_edit(node);
        } else if (color.a != own->flash.a) {
            coir_appearance_edit(node)->flash = color;
        }
    }
}

/* ---- Parameters ---- */

static coir_found find_parameter(coir_node node, int index)
{
    coir_found found = coir_stage_find(node);
    return found.stage && coir_check_range("the parameter's index", index, 0, COIR_MAX_PARAMETERS - 1) ? found
                                                                                                       : (coir_found){0};
}

bool coir_node_set_parameter(coir_node node, int index, float value)
{
    COIR_API_CALL;
    coir_found found = find_parameter(node, index);
    coir_appearance *own = found.stage && coir_check_number("the parameter", value) ? coir_appearance_edit(found) : NULL;
    if (own) {
        own->parameters[index] = value;
    }
    return own && coir_appearance_end_edit(found);
}

float coir_node_parameter(coir_node node, int index)
{
    COIR_API_CALL;
    coir_found found = find_parameter(node, index);
    const coir_appearance *own = found.stage ? coir_appearance_of(found.stage, found.index) : NULL;
    return own ? own->parameters[index] : 0;
}

/* ---- Chains ---- */

static bool check_effect(const coir_graphics *graphics, const coir_effect *effect)
{
    return coir_check_enum("kind of effect", (int)effect->kind, COIR_EFFECT_OUTLINE) &&
           (effect->kind != COIR_EFFECT_SHADER || coir_shaders_check(graphics, effect->shader)) &&
           coir_check_range("the effect's radius", effect->radius, 0, 10000) &&
           coir_check_range("the effect's strength", effect->strength, 0, 100) &&
           coir_check_range("the effect's threshold", effect->threshold, 0, 1);
}

bool coir_node_set_effects(coir_node node, const coir_effect *effects, int count)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find(node);
    if (!found.stage || !coir_check_range("the number of effects", count, 0, COIR_MAX_EFFECTS) ||
        !coir_check_given("`effects`", effects || count == 0)) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        if (!check_effect(found.stage->graphics, &effects[i])) {
            return false;
        }
    }
    coir_appearance *own = coir_appearance_edit(found);
    if (!own) {
        return false;
    }
    bool room = COIR_RESERVE(own->effects, own->effect_capacity, (uint32_t)count);
    for (int i = 0; room && i < count; i++) {
        own->effects[i] = effects[i];
        own->effects[i].shader.id = effects[i].kind == COIR_EFFECT_SHADER ? effects[i].shader.id : 0;
    }
    own->effect_count = room ? (uint32_t)count : own->effect_count;
    return coir_appearance_end_edit(found) && room;
}

float coir_effects_reach(const coir_appearance *appearance)
{
    float reach = 0;
    for (uint32_t i = 0; i < appearance->effect_count; i++) {
        const coir_effect *effect = &appearance->effects[i];
        reach += effect->kind == COIR_EFFECT_SHADER ? INFINITY
                                                    : effect->radius * (effect->kind == COIR_EFFECT_OUTLINE ? 1.0F : 2.0F);
    }
    return reach;
}
