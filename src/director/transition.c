#include "director/transition.h"

#include "base/hash.h"
#include "render/images.h"
#include "render/shaders.h"
#include "scene/hold.h"
#include "scene/life.h"

#include <coir/layer.h>

bool coir_transition_check(const coir_director *director, const coir_transition_desc *desc)
{
    if (!coir_check_enum("transition", (int)desc->kind, COIR_TRANSITION_FLIP) ||
        (desc->shader.id && !coir_shaders_check(&director->graphics, desc->shader))) {
        return false;
    }
    const coir_stage *stage = desc->focus.id ? coir_stage_find(desc->focus).stage : &director->stage;
    return stage && (stage == &director->stage || coir_fail(COIR_ERROR_ARGUMENT, "the focus belongs to another director"));
}

static bool add_sprites(coir_request *request)
{
    coir_found layer = coir_stage_find_silently(coir_layer_create(request->root, COIR_CLOCK_UI));
    for (int i = COIR_OLD_SCENE; i <= COIR_NEW_SCENE; i++) {
        request->sprites[i] = coir_found_handle(coir_stage_create_node(layer, &coir_sprite_type));
    }
    return request->sprites[COIR_OLD_SCENE].id && request->sprites[COIR_NEW_SCENE].id;
}

bool coir_transition_prepare(coir_director *director, coir_request *request)
{
    const coir_transition_desc *desc = &request->transition;
    if (!desc->fn && !desc->cleanup) {
        return true;
    }
    request->root = coir_scene_create(director);
    if (!request->root.id) {
        return false;
    }
    if ((desc->fn && !add_sprites(request)) || !coir_node_set_user(request->root, desc->user, desc->cleanup)) {
        coir_node_destroy(request->root);
        return false;
    }
    return true;
}

/* It has no texture until it is drawn into. It is not counted among the canvases, whose numbers recordings store. */
static coir_image make_image(coir_graphics *graphics, coir_vec2 size, int scene)
{
    coir_image_record record = {.sprite_frame = coir_sprite_frame_whole(),
                                .size = size,
                                .filter = graphics->filter,
                                .target = true,
                                .hash = COIR_HASH(1, scene)};
    return coir_images_add(graphics, &record, true);
}

void coir_transition_begin(coir_director *director)
{
    coir_scenes *scenes = &director->scenes;
    coir_rect view = director->screen.view.visible;
    for (int i = COIR_OLD_SCENE; i <= COIR_NEW_SCENE; i++) {
        scenes->images[i] = make_image(&director->graphics, (coir_vec2){view.width, view.height}, i);
        coir_found sprite = coir_stage_find_silently(scenes->request.sprites[i]);
        if (sprite.stage) {
            coir_node_props *props = coir_stage_edit(sprite);
            props->image = scenes->images[i];
            props->size = (coir_vec2){view.width, view.height};
            props->local.origin = (coir_vec2){view.x + view.width / 2, view.y + view.height / 2};
        }
    }
    coir_found root = coir_stage_find_silently(scenes->request.root);
    if (root.stage) {
        coir_hold_set_flag(root.stage, root.index, COIR_LINK_STAGED, true);
    }
}

void coir_transition_call(coir_director *director)
{
    const coir_request *request = &director->scenes.request;
    if (request->transition.fn && coir_node_alive(request->root)) {
        COIR_CALLBACK(request->transition.fn(request->transition.user, request->sprites[COIR_OLD_SCENE],
                                             request->sprites[COIR_NEW_SCENE], coir_scenes_progress(director)));
    }
}

void coir_transition_end(coir_director *director)
{
    coir_scenes *scenes = &director->scenes;
    if (coir_node_alive(scenes->request.root)) {
        coir_node_destroy(scenes->request.root);
    }
    for (int i = COIR_OLD_SCENE; i <= COIR_NEW_SCENE; i++) {
        if (coir_images_find(&director->graphics, scenes->images[i])) {
            coir_images_remove(&director->graphics, coir_handle_index(scenes->images[i].id));
        }
    }
}
