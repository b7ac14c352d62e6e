#include "kinds.h"
#include "print.h"

#include "modules/text/face.h"

static bool inspect(const char *path, const uint8_t *bytes, size_t size)
{
    coir_face_facts facts;
    if (!coir_face_describe(path, bytes, size, &facts)) {
        return false;
    }
    coir_print_text("kind", "font");
    coir_print_text("format", facts.format);
    coir_print_text("face", facts.family);
    coir_print_text("style", facts.style);
    coir_print_count("faces", facts.faces);
    coir_print_count("glyphs", facts.glyphs);
    coir_print_count("units_per_em", facts.units_per_em);
    if (facts.weight > 0) {
        coir_print_number("weight", facts.weight);
    }
    return true;
}

const coir_kind coir_kind_face = {"outline fonts: TrueType, OpenType, and collections of them", coir_face_recognise,
                                  inspect};
