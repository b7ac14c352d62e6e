/* Children are read in order of z, and then of addition, however changes and reads are mixed. */
#include "support/game.h"

#include <stdio.h>
#include <string.h>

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

/* NOLINTNEXTLINE(misc-no-recursion): the plainest way, to compare with */
static coir_node walk_to(coir_node parent, const char *name, bool descend)
{
    for (coir_node node = coir_node_first_child(parent); node.id; node = coir_node_next_sibling(node)) {
        coir_node found = strcmp(coir_node_name(node), name) == 0 ? node : (coir_node){0};
        found = !found.id && descend ? walk_to(node, name, true) : found;
        if (found.id) {
            return found;
        }
    }
    return (coir_node){0};
}

static void a_name_finds_a_child_or_else_the_first_at_any_depth(void **state)
{
    fixture *game = *state;
    static coir_node nodes[CHILDREN];
    uint64_t dice = 2;
    for (int step = 0; step < 4 * CHILDREN; step++) {
        char name[16];
        snprintf(name, sizeof name, "%u", roll(&dice, 1 + roll(&dice, 200)));
        coir_node parent = nodes[roll(&dice, 1 + roll(&dice, CHILDREN))], *node = &nodes[step % CHILDREN];
        parent = coir_node_alive(parent) ? parent : game->scene;
        coir_node expected = walk_to(parent, name, false);
        assert_int_equal(coir_node_find(parent, name).id, expected.id ? expected.id : walk_to(parent, name, true).id);

        if (!coir_node_alive(*node)) {
            *node = coir_node_create(parent);
        }
        assert_true(coir_node_set_name(*node, name) && coir_node_set_z(*node, (int)roll(&dice, 3) - 1));
        if (roll(&dice, 8) == 0 && coir_node_child_count(*node) < 3) {
            coir_node_destroy(*node);
        }
    }
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(reads_between_changes_see_the_drawing_order, game_set_up, game_tear_down),
        cmocka_unit_test_setup_teardown(a_name_finds_a_child_or_else_the_first_at_any_depth, game_set_up, game_tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
