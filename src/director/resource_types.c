#include "audio/audio.h"
#include "render/image_resource.h"
#include "render/shaders.h"
#include "resource/types.h"

const coir_resource_type *const coir_core_resource_types[] = {&coir_image_type, &coir_shader_type, &coir_sound_type, NULL};
