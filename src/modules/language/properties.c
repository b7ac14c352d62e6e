#include "scene/properties.h"

#include "modules/language/languages.h"

static void put_director(coir_property_sink *sink)
{
    const coir_languages *languages = (const coir_languages *)coir_module_named(sink->stage, "language");
    if (languages && languages->count > 0) {
        coir_put_text(sink, "language", languages->current.code);
    }
}

const coir_describer coir_language_describer = {.director = put_director};
