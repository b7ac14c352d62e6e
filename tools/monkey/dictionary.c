#include "monkey/dictionary.h"

#include "base/endian.h"
#include "base/hash.h"
#include "base/memory.h"
#include "io/zip.h"

#include <SDL3/SDL_filesystem.h>
#include <SDL3/SDL_keyboard.h>
#include <coir/keys.h>

enum {
    SEEN_BITS = 1 << 24,
    LEAST_WORD = 3,
    LEAST_KEYS = 4,
    MOST_FILE_SIZE = 64 << 20, /* of a section or a script */
    MOST_GAP = 96,             /* between two keys of one list in a script, in bytes */
};

typedef struct reader {
    coir_dictionary *dictionary; /* null while Coir's own words are read, which are only to be left out */
    uint8_t *seen;               /* a bit for each hash */
} reader;

static bool is_new(const reader *own, const void *bytes, size_t size)
{
    uint64_t bit = coir_hash_bytes(0, bytes, size) % SEEN_BITS;
    bool seen = own->seen[bit / 8] >> bit % 8 & 1;
    own->seen[bit / 8] |= (uint8_t)(1 << bit % 8);
    return !seen && own->dictionary;
}

static void add_word(const reader *own, const uint8_t *text, size_t length)
{
    if (length >= LEAST_WORD && length <= COIR_MAX_WORD_LENGTH && is_new(own, text, length) &&
        own->dictionary->word_count < COIR_MAX_WORDS) {
        memcpy(own->dictionary->words[own->dictionary->word_count++], text, length);
    }
}

/* With no key, or when the list is full, it ends. */
static void add_key(const reader *own, coir_key_list *list, unsigned key)
{
    if (key != 0) {
        list->keys[list->count++] = (uint8_t)key;
    }
    if (key == 0 || list->count == COIR_MAX_WORD_LENGTH) {
        if (list->count >= LEAST_KEYS && is_new(own, list->keys, list->count) &&
            own->dictionary->list_count < COIR_MAX_KEY_LISTS) {
            own->dictionary->lists[own->dictionary->list_count++] = *list;
        }
        list->count = 0;
    }
}

static bool is_named_key(uint64_t code)
{
    return (code >= COIR_KEY_A && code <= COIR_KEY_KEYPAD_PERIOD) ||
           (code >= COIR_KEY_LEFT_CONTROL && code <= COIR_KEY_RIGHT_COMMAND);
}

static bool is_printable(uint8_t byte)
{
    return byte >= ' ' && byte <= '~';
}

/* ---- Programs ---- */

/* Three printable bytes and a zero are as likely to be an address. */
static bool is_likely_word(const uint8_t *text, size_t length)
{
    size_t plain = 0;
    for (size_t i = 0; i < length; i++) {
        plain += SDL_islower(text[i]) || SDL_isdigit(text[i]);
    }
    return length > LEAST_WORD || plain == length;
}

static void read_data(const reader *own, const uint8_t *bytes, size_t size)
{
    for (size_t at = 0, start = 0; at < size; at++) {
        if (bytes[at] == 0 && is_likely_word(bytes + start, at - start)) {
            add_word(own, bytes + start, at - start);
        }
        start = is_printable(bytes[at]) ? start : at + 1;
    }
    coir_key_list list = {0};
    for (size_t at = 0; at + 4 <= size; at += 4) {
        uint64_t code = coir_little_endian(bytes + at, 4);
        if (list.count > 0 || is_named_key(code)) {
            add_key(own, &list, is_named_key(code) ? (unsigned)code : 0);
        }
    }
    add_key(own, &list, 0);
}

static bool read_at(SDL_IOStream *file, uint64_t at, uint8_t *bytes, size_t size)
{
    return at <= INT64_MAX && SDL_SeekIO(file, (Sint64)at, SDL_IO_SEEK_SET) >= 0 && SDL_ReadIO(file, bytes, size) == size;
}

/* Zero where the file ends. */
static uint64_t number_at(SDL_IOStream *file, uint64_t at, size_t size)
{
    uint8_t bytes[8];
    return read_at(file, at, bytes, size) ? coir_little_endian(bytes, size) : 0;
}

static void read_section(const reader *own, SDL_IOStream *file, uint64_t at, uint64_t size)
{
    uint8_t *bytes = size <= MOST_FILE_SIZE ? coir_realloc(NULL, (size_t)size) : NULL;
    if (bytes && read_at(file, at, bytes, (size_t)size)) {
        read_data(own, bytes, (size_t)size);
    }
    coir_free(bytes);
}

/* Other sections, such as the tables for unwinding, are full of what only looks like words. */
static bool is_data_section(SDL_IOStream *file, uint64_t name_at)
{
    char name[9] = {0};
    read_at(file, name_at, (uint8_t *)name, sizeof name - 1);
    return strncmp(name, ".rodata", 7) == 0 || strcmp(name, ".rdata") == 0 || strcmp(name, ".data") == 0;
}

/* Of 64 bits, and little-endian. */
static void read_elf(const reader *own, SDL_IOStream *file)
{
    uint64_t header = number_at(file, 0x28, 8), count = number_at(file, 0x3C, 2);
    uint64_t names = number_at(file, header + 64 * number_at(file, 0x3E, 2) + 0x18, 8);
    for (uint64_t i = 0; i < count; i++, header += 64) {
        if (is_data_section(file, names + number_at(file, header, 4))) {
            read_section(own, file, number_at(file, header + 0x18, 8), number_at(file, header + 0x20, 8));
        }
    }
}

static void read_pe(const reader *own, SDL_IOStream *file)
{
    uint64_t start = number_at(file, 0x3C, 4), count = number_at(file, start + 6, 2);
    uint64_t header = start + 24 + number_at(file, start + 20, 2);
    for (uint64_t i = 0; i < count; i++, header += 40) {
        if (is_data_section(file, header)) {
            read_section(own, file, number_at(file, header + 20, 4), number_at(file, header + 16, 4));
        }
    }
}

static void read_program(const reader *own, const char *path)
{
    SDL_IOStream *file = path ? SDL_IOFromFile(path, "rb") : NULL;
    uint8_t start[6];
    if (!file) {
        return;
    }
    bool known = read_at(file, 0, start, sizeof start);
    if (known && memcmp(start, "\177ELF\2\1", 6) == 0) {
        read_elf(own, file);
    } else if (known && memcmp(start, "MZ", 2) == 0) {
        read_pe(own, file);
    } else if (known) {
        read_section(own, file, 0, (uint64_t)SDL_GetIOSize(file));
    }
    SDL_CloseIO(file);
}

/* ---- Scripts ---- */

/* For "up", "page_up" or "KEY_PAGE_UP". Zero if it names no key. */
static unsigned key_named(const uint8_t *text, size_t length)
{
    char name[COIR_MAX_WORD_LENGTH + 1] = {0};
    for (size_t i = 0, kept = 0; i < length && length <= COIR_MAX_WORD_LENGTH; i++) {
        name[kept] = (char)(text[i] != '_' ? text[i] : 0);
        kept += text[i] != '_';
    }
    const char *bare = SDL_strncasecmp(name, "key", 3) == 0 ? name + 3 : name;
    unsigned code = SDL_strcasecmp(bare, "enter") == 0 ? (unsigned)COIR_KEY_ENTER : (unsigned)SDL_GetScancodeFromName(bare);
    return is_named_key(code) ? code : 0;
}

static void read_script(const reader *own, const uint8_t *text, size_t size)
{
    coir_key_list list = {0};
    for (size_t at = 0, last_key = 0; at < size;) {
        bool quoted = text[at] == '"' || text[at] == '\'';
        size_t start = at + quoted, end = start;
        while (end < size &&
               (quoted ? text[end] != text[at] && is_printable(text[end]) : SDL_isalnum(text[end]) || text[end] == '_')) {
            end++;
        }
        if (quoted) {
            add_word(own, text + start, end - start);
        }
        bool is_constant = end > start && (SDL_isupper(text[start]) || (start > 0 && text[start - 1] == '.'));
        unsigned key = quoted || is_constant ? key_named(text + start, end - start) : 0;
        if (key != 0) {
            if (at - last_key > MOST_GAP) {
                add_key(own, &list, 0);
            }
            add_key(own, &list, key);
            last_key = end;
        }
        at = SDL_max(end + quoted, at + 1);
    }
    add_key(own, &list, 0);
}

static bool is_script(const char *name)
{
    size_t length = strlen(name);
    return length > 4 && strcmp(name + length - 4, ".lua") == 0;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void read_folder(const reader *own, const char *folder)
{
    static const char *const patterns[] = {"*.lua", "*/*.lua", "*/*/*.lua"};
    for (size_t depth = 0; depth < SDL_arraysize(patterns); depth++) {
        int count = 0;
        char **names = SDL_GlobDirectory(folder, patterns[depth], 0, &count);
        SDL_qsort((void *)names, (size_t)count, sizeof *names, compare_names);
        for (int i = 0; i < count; i++) {
            char *path = NULL;
            SDL_PathInfo info;
            size_t size = 0;
            bool plain = SDL_asprintf(&path, "%s/%s", folder, names[i]) > 0 && SDL_GetPathInfo(path, &info) &&
                         info.type == SDL_PATHTYPE_FILE && info.size <= MOST_FILE_SIZE;
            uint8_t *text = plain && names[i][0] != '.' ? SDL_LoadFile(path, &size) : NULL;
            read_script(own, text, text ? size : 0);
            SDL_free(text);
            SDL_free(path);
        }
        SDL_free((void *)names);
    }
}

static void read_zip(const reader *own, const char *path)
{
    size_t size = 0;
    uint8_t *bytes = SDL_LoadFile(path, &size);
    coir_zip zip;
    if (bytes && coir_zip_open(&zip, path, bytes, size)) {
        for (uint32_t i = 0; i < zip.name_count; i++) {
            char buffer[COIR_ZIP_NAME_SIZE];
            coir_file file = {0};
            if (zip.names[i].best && is_script(coir_zip_spell(&zip, &zip.names[i], buffer)) &&
                coir_zip_read(&zip, &zip.names[i], path, &file)) {
                read_script(own, file.bytes, file.size);
                if (file.cleanup) {
                    file.cleanup(file.user);
                }
            }
        }
        coir_zip_close(&zip);
    }
    SDL_free(bytes);
}

void coir_dictionary_read(coir_dictionary *dictionary, const coir_game_program *program)
{
    reader own = {.seen = coir_alloc(SEEN_BITS / 8)};
    SDL_PathInfo info;
    if (!own.seen || !SDL_GetPathInfo(program->path, &info)) {
        coir_free(own.seen);
        return;
    }

    /* This command contains the engine too, so what is not in it is the game's own. */
    if (!program->is_lua) {
        char *command = coir_own_path();
        read_program(&own, command);
        SDL_free(command);
    }
    own.dictionary = dictionary;
    if (!program->is_lua) {
        read_program(&own, program->path);
    } else {
        (info.type == SDL_PATHTYPE_DIRECTORY ? read_folder : read_zip)(&own, program->path);
    }
    coir_free(own.seen);
}
