/* Sorts passes by what they read. That is found from their batches, so it holds for any kind of node, and for shaders. */
#include "render/backend.h"
#include "render/list.h"

#define NO_PASS UINT32_MAX

/* A batch that was resumed may list a texture that nothing in it uses any more. */
static bool uses_slot(const coir_draw_list *list, const coir_batch *batch, uint32_t slot)
{
    for (uint32_t i = batch->first; i < batch->first + batch->count; i += batch->indexed ? 3 : 1) {
        bool blank = batch->indexed ? list->indices[i] == list->indices[i + 1] : coir_quad_is_blank(&list->quads[i]);
        if (!blank &&
            ((batch->indexed ? list->vertices[list->indices[i]].style : list->quads[i].style) & COIR_STYLE_SLOT) == slot) {
            return true;
        }
    }
    return false;
}

static bool is_unvisited_target(const coir_draw_list *list, uint32_t count, const coir_texture *texture)
{
    return texture && texture->pass < count && list->passes[texture->pass].target == texture &&
           !list->passes[texture->pass].visited;
}

/* A pass that this one reads and that has not been visited, or NO_PASS. */
static uint32_t next_source(const coir_draw_list *list, uint32_t count, coir_pass *pass)
{
    for (; pass->batches_read < pass->batch_count; pass->batches_read++) {
        const coir_batch *batch = &list->batches[pass->first_batch + pass->batches_read];
        for (uint32_t i = 0; i < batch->texture_count; i++) {
            if (is_unvisited_target(list, count, batch->textures[i]) && uses_slot(list, batch, i)) {
                return batch->textures[i]->pass;
            }
        }
        const coir_program *program = batch->render_state.program;
        for (uint32_t i = 0; program && i < COIR_PROGRAM_TEXTURES; i++) {
            if (is_unvisited_target(list, count, program->textures[i])) {
                return program->textures[i]->pass;
            }
        }
    }
    return NO_PASS;
}

/* A depth-first search, whose stack is the chain of readers. It starts from the last, so that two passes which read each
 * other keep their order. */
static void assign_places(coir_draw_list *list, uint32_t count)
{
    uint32_t placed = 0;
    for (uint32_t root = count; root-- > 0;) {
        for (uint32_t at = list->passes[root].visited ? NO_PASS : root; at != NO_PASS;) {
            coir_pass *pass = &list->passes[at];
            pass->visited = true;
            uint32_t source = next_source(list, count, pass);
            if (source != NO_PASS) {
                list->passes[source].reader = at;
                at = source;
            } else {
                pass->place = placed++;
                at = at == root ? NO_PASS : pass->reader;
            }
        }
    }
}

void coir_list_order_passes(coir_draw_list *list, uint32_t count)
{
    if (count < 2 || list->out_of_memory) {
        return;
    }
    coir_pass *passes = list->passes;
    for (uint32_t i = 0; i < count; i++) {
        passes[i].target->pass = i;
    }
    assign_places(list, count);
    for (uint32_t i = 0; i < count; i++) {
        while (passes[i].place != i) {
            coir_pass moved = passes[i];
            passes[i] = passes[moved.place];
            passes[moved.place] = moved;
        }
    }
}
