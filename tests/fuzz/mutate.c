/* Runs one harness of fuzz/ over damaged copies of its seeds, the same ones every time. */
#include "support/driver.h"
#include "support/support.h"

#include <string.h>

enum {
    MAX_SEED = 32 << 10,
    MAX_SIZE = 2 * MAX_SEED,
    MUTANTS = 2000, /* shared among the seeds */
};

typedef struct mutant {
    uint8_t bytes[MAX_SIZE];
    uint32_t size;
} mutant;

typedef struct tally {
    int seeds, accepted_seeds, refused_mutants;
} tally;

static void splice(mutant *m, uint32_t at, uint32_t removed, const void *added, uint32_t count)
{
    if (m->size - removed + count <= MAX_SIZE) {
        memmove(m->bytes + at + count, m->bytes + at + removed, m->size - at - removed);
        memcpy(m->bytes + at, added, count);
        m->size += count - removed;
    }
}

static bool is_digit(const mutant *m, uint32_t at)
{
    return at < m->size && m->bytes[at] >= '0' && m->bytes[at] <= '9';
}

/* This is what gets past the syntax of a text format. */
static void replace_number(mutant *m, uint32_t at, uint64_t *dice)
{
    static const char *const numbers[] = {"0",          "-1",         "1",    "65536", "2147483647", "-2147483648",
                                          "4294967295", "4294967296", "1e38", "1e-38", "1e999",      "nan"};
    while (at < m->size && !is_digit(m, at)) {
        at++;
    }
    uint32_t length = 0;
    while (is_digit(m, at + length)) {
        length++;
    }
    const char *number = numbers[roll(dice, COUNT(numbers))];
    splice(m, at, length, number, (uint32_t)strlen(number));
}

static void damage(mutant *m, uint64_t *dice)
{
    static const uint8_t extremes[][4] = {{0, 0, 0, 0}, {255, 255, 255, 255}, {127, 255, 255, 255}, {255, 255, 255, 127}};

    /* Half of the damage is done near the start, where headers are. */
    uint32_t at = roll(dice, m->size > 200 && roll(dice, 2) ? 200 : m->size);
    uint32_t left = m->size - at;
    uint8_t piece[256];
    uint32_t length = 1 + roll(dice, left < sizeof piece ? left : sizeof piece);
    memcpy(piece, m->bytes + at, length);

    switch (roll(dice, 8)) {
    case 0:
        m->size = at;
        break;
    case 1:
        m->bytes[at] ^= (uint8_t)(1 << roll(dice, 8));
        break;
    case 2:
        m->bytes[at] = (uint8_t)roll(dice, 256);
        break;
    case 3:
        memcpy(m->bytes + at, extremes[roll(dice, COUNT(extremes))], left < 4 ? left : 4);
        break;
    case 4:
        splice(m, at, length, piece, 0);
        break;
    case 5:
        splice(m, roll(dice, m->size), 0, piece, length);
        break;
    default:
        replace_number(m, at, dice);
        break;
    }
}

static void try_seed(void *user, const char *path, const uint8_t *bytes, size_t size)
{
    (void)path;
    tally *t = user;
    t->seeds++;
    t->accepted_seeds += fuzz_try(bytes, size);
}

static void try_mutants(void *user, const char *path, const uint8_t *bytes, size_t size)
{
    tally *t = user;
    static mutant m;
    uint64_t dice = size;
    print_message("%s\n", path);
    for (int i = 0; i <= MUTANTS / t->seeds; i++) {
        memcpy(m.bytes, bytes, size);
        m.size = (uint32_t)size;
        for (uint32_t blows = 1 + roll(&dice, 3); blows > 0 && m.size > 0; blows--) {
            damage(&m, &dice);
        }
        long live = allocations_live();
        t->refused_mutants += !fuzz_try(m.bytes, m.size);
        assert_int_equal(allocations_live(), live);
    }
}

static void damaged_file_is_read_or_refused_with_a_reason_and_leaks_nothing(void **state)
{
    (void)state;
    tally t = {0};
    fuzz_each_seed(MAX_SEED, try_seed, &t);
    assert_true(t.accepted_seeds > 0);
    fuzz_each_seed(MAX_SEED, try_mutants, &t);
    assert_true(t.refused_mutants > 0);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(damaged_file_is_read_or_refused_with_a_reason_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
