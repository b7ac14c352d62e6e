/* Children are read in order of z, and then of addition, however changes and reads are mixed. */
#include "support/game.h"

enum {
    CHILDREN = 700
};

typedef struct child {
    coir_node node;
    int z, added;
} child;

static child children[CHILDREN];

static bool is_before(const child *a, const child *b)
{
    return a->z != b->z ? a->z < b->z : a->added < b->added;
}

/* The first child, if `previous` is null. */
static coir_node expected_after(const child *previous)
{
    const child *best = NULL;
    for (const child *other = children; other < children + CHILDREN; other++) {
        if ((!previous || is_before(previous, other)) && (!best || is_before(other, best))) {
            best = other;
        }
    }
    return best ? best->node : (coir_node){0};
}

static void reads_between_changes_see_the_drawing_order(void **state)
{
    fixture *game = *state;
    uint64_t dice = 1;
    int added = 0;
    for (; added < CHILDREN; added++) {
        children[added] = (child){coir_node_create(game->scene), 0, added};
    }
    for (int step = 0; step < 3000; step++) {
        for (uint32_t count = roll(&dice, 100) ? 1 : roll(&dice, 400); count > 0; count--) {
            child *changed = &children[roll(&dice, CHILDREN)];
            if (roll(&dice, 3) == 0) {
                coir_node_destroy(changed->node);
                *changed = (child){coir_node_create(game->scene), 0, added++};
            } else {
                changed->z = ((int)roll(&dice, 9) - 4) * (roll(&dice, 2) ? 1 : 70001);
                assert_true(coir_node_set_z(changed->node, changed->z));
            }
        }
        const child *read = &children[roll(&dice, CHILDREN)];
        assert_int_equal(coir_node_next_sibling(read->node).id, expected_after(read).id);
        assert_int_equal(coir_node_first_child(game->scene).id, expected_after(NULL).id);
    }
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(reads_between_changes_see_the_drawing_order, game_set_up, game_tear_down)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
