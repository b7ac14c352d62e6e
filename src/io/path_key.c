/* Hashes of paths that are equal when a person would call the paths the same. */
#include "io/files.h"

#include "io/decomposition_table.h"

/* For the Latin, Greek and Cyrillic letters that have no accent to take off. It is the same in every locale. */
static uint32_t lower_case(uint32_t code)
{
    static const struct {
        uint16_t first, last, step, distance;
    } capitals[] = {{'A', 'Z', 1, 32},     {0xC0, 0xD6, 1, 32},   {0xD8, 0xDE, 1, 32},   {0x100, 0x136, 2, 1},
                    {0x139, 0x147, 2, 1},  {0x14A, 0x176, 2, 1},  {0x391, 0x3A9, 1, 32}, {0x3C2, 0x3C2, 1, 1},
                    {0x400, 0x40F, 1, 80}, {0x410, 0x42F, 1, 32}, {0x48A, 0x4BE, 2, 1},  {0x4D0, 0x52E, 2, 1}};
    for (size_t i = 0; i < sizeof capitals / sizeof *capitals && code >= capitals[i].first; i++) {
        if (code <= capitals[i].last && (code - capitals[i].first) % capitals[i].step == 0) {
            return code + capitals[i].distance;
        }
    }
    return code;
}

/* One step of Unicode's canonical decomposition, if there is one. `second` may be zero. */
static bool decompose(uint32_t code, uint32_t *first, uint32_t *second)
{
    /* Korean syllables follow a rule: 19 leading consonants, by 21 vowels, by 27 trailing consonants or none. */
    uint32_t syllable = code - 0xAC00, trailing = syllable % 28;
    if (syllable < 19 * 21 * 28) {
        *first = trailing ? code - trailing : 0x1100 + syllable / (21 * 28);
        *second = trailing ? 0x11A7 + trailing : 0x1161 + syllable / 28 % 21;
        return true;
    }

    const uint64_t *entry = decompositions;
    for (size_t count = sizeof decompositions / sizeof *decompositions; count > 1; count -= count / 2) {
        entry += entry[count / 2] >> 40 <= code ? count / 2 : 0;
    }
    *first = (uint32_t)(*entry >> 20 & 0xFFFFF);
    *second = (uint32_t)(*entry & 0xFFFFF);
    return *entry >> 40 == code;
}

/* A Mac writes an accent apart from its letter, so a path is read as the parts of each character. */
typedef struct path_cursor {
    const uint8_t *at;
    uint32_t marks[4]; /* that are still to come, the last first */
    size_t mark_count;
} path_cursor;

/* A first byte that nothing continues stands for itself, so a name in Latin-1 mostly matches its UTF-8. */
static inline uint32_t next_part(path_cursor *path)
{
    if (path->mark_count > 0) {
        return path->marks[--path->mark_count];
    }
    uint32_t code = *path->at, letter = 0;
    path->at += code != 0;
    if (code >= 0xC0 && (*path->at & 0xC0) == 0x80) {
        code &= code >= 0xF0 ? 0x07 : code >= 0xE0 ? 0x0F : 0x1F;
        while ((*path->at & 0xC0) == 0x80) {
            code = code << 6 | (*path->at++ & 0x3F);
        }
    }
    while (code >= 128 && path->mark_count < 4 && decompose(code, &letter, &path->marks[path->mark_count])) {
        code = letter;
        path->mark_count += path->marks[path->mark_count] != 0;
    }
    return code;
}

static bool has_more(const path_cursor *path)
{
    return path->mark_count > 0 || *path->at != '\0';
}

uint64_t coir_path_key(const char *path, size_t length, coir_letter_case letters)
{
    const uint8_t *start = (const uint8_t *)path;
    uint64_t key = 1;
    for (path_cursor rest = {.at = start}; rest.mark_count > 0 || ((size_t)(rest.at - start) < length && *rest.at);) {
        uint32_t code = next_part(&rest);
        key = (key ^ (letters == COIR_ANY_CASE ? lower_case(code) : code)) * UINT64_C(0x9E3779B97F4A7C15);
        key ^= key >> 32;
    }
    return key;
}

int coir_path_compare(const char *a, const char *b)
{
    path_cursor first = {.at = (const uint8_t *)a}, second = {.at = (const uint8_t *)b};
    while (has_more(&first) && has_more(&second)) {
        uint32_t one = next_part(&first), other = next_part(&second);
        if (one != other) {
            return one < other ? -1 : 1;
        }
    }
    return has_more(&first) - has_more(&second);
}
