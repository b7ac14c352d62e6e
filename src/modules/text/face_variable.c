#include "modules/text/face_variable.h"

#include "base/error.h"
#include "base/memory.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_MULTIPLE_MASTERS_H
#include FT_SFNT_NAMES_H
#include <hb.h>

#include <string.h>

enum {
    ONE = 0x10000, /* in FreeType's fixed point */
    REGULAR_WEIGHT = 400 * ONE,
    THIN_WEIGHT = 100 * ONE,
};

/* A font's names are in UTF-16 or, for the Mac, in single bytes. */
static bool name_is(const FT_SfntName *name, const char *word)
{
    size_t length = strlen(word), width = name->string_len == 2 * length ? 2 : 1;
    bool same = name->string_len == width * length;
    for (size_t i = 0; same && i < length; i++) {
        const FT_Byte *letter = name->string + i * width;
        same = (width == 1 || letter[0] == 0) && letter[width - 1] == (FT_Byte)word[i];
    }
    return same;
}

/* The number of the named instance, counted from 1, or zero if there is none. */
static FT_UInt find_instance(FT_Face outlines, const FT_MM_Var *variations, const char *word)
{
    for (FT_UInt i = 0, count = FT_Get_Sfnt_Name_Count(outlines); i < count; i++) {
        FT_SfntName name;
        if (FT_Get_Sfnt_Name(outlines, i, &name) != 0 || !name_is(&name, word)) {
            continue;
        }
        for (FT_UInt style = 0; style < variations->num_namedstyles; style++) {
            if (variations->namedstyle[style].strid == name.name_id) {
                return style + 1;
            }
        }
    }
    return 0;
}

static bool is_weight(const FT_Var_Axis *axis)
{
    return axis->tag == FT_MAKE_TAG('w', 'g', 'h', 't');
}

/* Fonts from before OpenType had variations count weight from 1, and their default is the regular one. */
static FT_Fixed regular_value(const FT_Var_Axis *axis)
{
    if (!is_weight(axis) || axis->maximum < THIN_WEIGHT) {
        return axis->def;
    }
    FT_Fixed capped = axis->maximum < REGULAR_WEIGHT ? axis->maximum : REGULAR_WEIGHT;
    return capped > axis->minimum ? capped : axis->minimum;
}

/* In a font that counts from 1, that is the regular weight. */
static FT_Fixed weight_value(const FT_Var_Axis *axis, int weight)
{
    FT_Fixed value = axis->maximum < THIN_WEIGHT ? (FT_Fixed)weight * ONE / (REGULAR_WEIGHT / ONE) : (FT_Fixed)weight * ONE;
    value = value < axis->maximum ? value : axis->maximum;
    return value > axis->minimum ? value : axis->minimum;
}

/* `fixed` and `values` have room for each axis. */
static void apply_style(coir_face *face, const FT_MM_Var *variations, int weight, FT_Fixed *fixed, float *values)
{
    FT_UInt instance = find_instance(face->outlines, variations, "Regular");
    instance = instance > 0 ? instance : find_instance(face->outlines, variations, "Italic");
    bool moved = false;
    for (FT_UInt i = 0; i < variations->num_axis; i++) {
        fixed[i] = instance > 0 ? variations->namedstyle[instance - 1].coords[i] : regular_value(&variations->axis[i]);
        fixed[i] = weight > 0 && is_weight(&variations->axis[i]) ? weight_value(&variations->axis[i], weight) : fixed[i];
        moved |= fixed[i] != variations->axis[i].def;
    }

    /* Choosing an instance also gives the face its style's name. */
    moved = moved &&
            (instance > 0 && weight == 0 ? FT_Set_Named_Instance(face->outlines, instance)
                                         : FT_Set_Var_Design_Coordinates(face->outlines, variations->num_axis, fixed)) == 0;
    for (FT_UInt i = 0; i < variations->num_axis; i++) {
        values[i] = (float)(moved ? fixed[i] : variations->axis[i].def) / ONE;
        face->weight = is_weight(&variations->axis[i]) ? values[i] : face->weight;
    }
    if (moved && face->shaper) {
        hb_font_set_var_coords_design(face->shaper, values, variations->num_axis);
    }
}

bool coir_face_choose_style(coir_face *face, int weight)
{
    uint32_t errors = coir_error_count();
    FT_MM_Var *variations = NULL;
    if (FT_HAS_MULTIPLE_MASTERS(face->outlines) && FT_Get_MM_Var(face->outlines, &variations) == 0) {
        FT_Fixed *fixed = coir_alloc(variations->num_axis * sizeof *fixed);
        float *values = coir_alloc(variations->num_axis * sizeof *values);
        if (fixed && values) {
            apply_style(face, variations, weight, fixed, values);
        }
        coir_free(values);
        coir_free(fixed);
        FT_Done_MM_Var(face->library, variations);
    }
    return coir_error_count() == errors;
}
