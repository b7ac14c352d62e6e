#include "monkey/variables.h"

#include "monkey/system.h"

#include "base/hash.h"
#include "base/memory.h"

enum {
    BLOCK_SIZE = 1024,
    PAGE_BYTES = 4096,
    LEAST_ADDRESS = 1 << 20,
    MOST_SMALL = 32,
    MOST_SIZE = 64 << 20,
    FREE_SCANS = 256 << 20, /* bytes; after those, all variables are read only now and then */
    SCAN_PERIOD = 128,
};

/* Addresses and clocks differ from run to run, and have several large bytes. */
static bool is_small(const uint8_t *word, int byte)
{
    uint64_t value = 0;
    memcpy(&value, word, sizeof value);
#ifdef _WIN32
    bool is_address = value >> 40 != 0 && value >> 47 == 0;
#else
    bool is_address = value >> 40 >= 0x50 && value >> 48 == 0;
#endif
    const uint8_t *half = word + (byte & 4);
    int large = (half[0] > MOST_SMALL) + (half[1] > MOST_SMALL) + (half[2] > MOST_SMALL) + (half[3] > MOST_SMALL);
    return !is_address && large <= 1 && word[byte] <= MOST_SMALL;
}

/* `size` is a multiple of 8. Returns whether a small number has changed. */
static bool compare(coir_monkey_state *state, uint64_t place, uint8_t *before, const uint8_t *now, size_t size)
{
    bool any = false;
    if (memcmp(before, now, size) == 0) {
        return false;
    }
    for (size_t at = 0; at < size; at += 8) {
        for (int i = memcmp(before + at, now + at, 8) == 0 ? 8 : 0; i < 8; i++) {
            uint8_t value = now[at + (size_t)i];
            if (value != before[at + (size_t)i] && is_small(now + at, i) &&
                state->feature_count < COIR_MONKEY_MAX_FEATURES) {
                uint32_t subject = (uint32_t)coir_hash_add(place + at, (uint64_t)i << 56) << 2 | COIR_FEATURE_VARIABLE;
                state->features[state->feature_count++] = (coir_monkey_feature){subject, value};
                any = true;
            }
        }
    }
    memcpy(before, now, size);
    return any;
}

static void watch_block(coir_variables *variables, uint64_t offset)
{
    uint32_t block = (uint32_t)(offset / BLOCK_SIZE);
    bool known = offset >= variables->size;
    for (uint32_t i = 0; i < variables->block_count; i++) {
        known |= variables->blocks[i] == block;
    }
    if (!known && variables->block_count < COIR_MAX_WATCHED_BLOCKS) {
        variables->blocks[variables->block_count++] = block;
    }
}

static bool compare_block(coir_variables *variables, coir_monkey_state *state, size_t at)
{
    return compare(state, at, variables->before + at, variables->now + at, BLOCK_SIZE);
}

static void look_at_static(coir_variables *variables, coir_monkey_game *game, uint64_t data)
{
    if (variables->scanned < FREE_SCANS || variables->looks % SCAN_PERIOD == 0) {
        variables->scanned += variables->size;
        bool copied = coir_peek(game->process, data, variables->now, variables->size);
        for (size_t at = 0; copied && at < variables->size; at += BLOCK_SIZE) {
            if (compare_block(variables, &game->state, at)) {
                watch_block(variables, at);
            }
        }
        return;
    }
    for (uint32_t i = 0; i < variables->block_count; i++) {
        size_t at = (size_t)variables->blocks[i] * BLOCK_SIZE;
        if (coir_peek(game->process, data + at, variables->now + at, BLOCK_SIZE)) {
            compare_block(variables, &game->state, at);
        }
    }
}

static void open_variables(coir_variables *variables, const coir_monkey_game *game, uint64_t data)
{
    const coir_monkey_ready *ready = &game->link->ready;
    size_t size = (size_t)SDL_min(ready->data + ready->data_size - data, MOST_SIZE);
    size = (size + BLOCK_SIZE - 1) / BLOCK_SIZE * BLOCK_SIZE;
    variables->before = coir_alloc(size);
    variables->now = coir_alloc(size);
    if (variables->before && variables->now && coir_peek(game->process, data, variables->before, size)) {
        variables->size = size;

        /* A linker puts the game's own files before its libraries. */
        watch_block(variables, ready->zeroed - data);
        watch_block(variables, ready->zeroed - data + BLOCK_SIZE);
    }
}

/* glibc keeps a block's size just before it. What comes after the block is not the game's, and would be noise. */
static size_t guess_size(const coir_monkey_game *game, uint64_t block)
{
    uint64_t header = 0;
    bool known = block % 16 == 0 && coir_peek(game->process, block - 8, (uint8_t *)&header, sizeof header) &&
                 header >= 32 && header < MOST_SIZE && (header & 8) == 0;
    return known ? (size_t)SDL_min(header / 16 * 16 - 8, COIR_USER_BYTES) : COIR_USER_BYTES / 4;
}

static void look_at_pointer(coir_variables *variables, coir_monkey_game *game, uint64_t data, uint64_t slot,
                            uint64_t pointer)
{
    if (pointer - data < variables->size) {
        watch_block(variables, pointer - data);
    } else if (pointer >= LEAST_ADDRESS && pointer != game->link->ready.director) {
        uint8_t now[COIR_USER_BYTES];
        uint64_t block = pointer / 8 * 8;
        size_t size = guess_size(game, block);
        bool copied = coir_peek(game->process, block, now, size);
        if (!copied) {
            size = SDL_min(size, PAGE_BYTES - (size_t)(block % PAGE_BYTES));
            copied = coir_peek(game->process, block, now, size);
        }
        compare(&game->state, (slot + 1) << 32, variables->users[slot], now, copied ? size : 0);
    }
}

/* A game may keep its state on the heap, behind one static pointer. */
static void follow_pointers(coir_variables *variables, coir_monkey_game *game, uint64_t data)
{
    size_t first = (size_t)(game->link->ready.zeroed - data) / 8 * 8, end = SDL_min(first + BLOCK_SIZE, variables->size);
    for (uint64_t at = first, followed = 0; at < end && followed < COIR_MAX_FOLLOWED; at += 8) {
        uint64_t value = 0;
        memcpy(&value, variables->before + at, sizeof value);
        if (value % 8 == 0 && value >= LEAST_ADDRESS && value >> 47 == 0 && value - data >= variables->size) {
            look_at_pointer(variables, game, data, COIR_MONKEY_MAX_USERS + followed++, value);
        }
    }
}

void coir_variables_look(coir_variables *variables, coir_monkey_game *game)
{
    uint64_t data = game->link->ready.data / BLOCK_SIZE * BLOCK_SIZE;
    if (variables->looks++ == 0) {
        open_variables(variables, game, data);
    }
    for (uint64_t i = 0; i < COIR_MONKEY_MAX_USERS; i++) {
        look_at_pointer(variables, game, data, i, game->state.users[i]);
    }
    if (variables->size > 0) {
        look_at_static(variables, game, data);
        follow_pointers(variables, game, data);
    }
}

void coir_variables_free(coir_variables *variables)
{
    coir_free(variables->before);
    coir_free(variables->now);
}
