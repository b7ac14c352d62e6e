/* Making shaders, whose results come from outside and so are recorded. */
#include "director/director.h"

#include "base/lookup.h"
#include "render/shaders.h"

/* Whether a shader compiles depends on the player's driver. */
static coir_shader as_recorded(coir_director *director, coir_shader shader)
{
    if (!coir_boundary_outcome(director, COIR_RESULT_SHADER, shader.id != 0) && shader.id != 0) {
        coir_shader_destroy(shader);
        return (coir_shader){0};
    }
    return shader;
}

coir_shader coir_shader_create(coir_director *director, const char *source)
{
    COIR_API_CALL;
    if (!coir_director_given(director) || !coir_check_given("the shader's source", source)) {
        return (coir_shader){0};
    }
    return as_recorded(director, coir_shaders_create(&director->graphics, source));
}

coir_shader coir_shader_load(coir_director *director, const char *path)
{
    COIR_API_CALL;
    if (!coir_director_given(director)) {
        return (coir_shader){0};
    }
    return (coir_shader){
        coir_lookup_result("shader", path, as_recorded(director, coir_shaders_load(&director->context, path)).id)};
}
