/* A frame visits only the controls that changed, and gives what visiting them all would. */
#include "modules/ui/control.h"
#include "ui/rig.h"

enum {
    NODES = 40
};

static coir_node create_any(coir_node parent, uint64_t *dice)
{
    const coir_layout_desc desc = {.spacing = 3, .align = (coir_layout_align)roll(dice, 4), .panel = roll(dice, 2)};
    switch (roll(dice, 8)) {
    case 0:
        return coir_row_create(parent, &desc);
    case 1:
        return coir_column_create(parent, &desc);
    case 2:
        return coir_scroll_content(coir_scroll_create(parent, &(coir_scroll_desc){.size = {200, 90}, .content = desc}));
    case 3:
        return coir_node_create(parent);
    case 4:
        return add_box(parent, 0, 0, 30, 20);
    default:
        return coir_button_create(parent, &(coir_button_desc){.size = {0, 80}});
    }
}

static void edit(coir_node node, coir_node other, uint64_t *dice)
{
    coir_vec2 point = {(float)roll(dice, 100), (float)roll(dice, 100)};
    switch (roll(dice, 12)) {
    case 0:
        coir_node_set_size(node, point);
        break;
    case 1:
        coir_node_set_position(node, point);
        break;
    case 2:
        coir_node_set_anchor(node, (coir_vec2){(float)roll(dice, 2), 0.5F});
        break;
    case 3:
        coir_node_set_visible(node, roll(dice, 4));
        break;
    case 4:
        coir_node_set_z(node, (int)roll(dice, 3) - 1);
        break;
    case 5:
        coir_node_set_parent(node, other);
        break;
    case 6:
        coir_ui_set_theme(node, &(coir_theme){.text_size = 10 + point.x / 8});
        break;
    case 7:
        coir_ui_set_enabled(node, roll(dice, 2));
        break;
    case 8:
        coir_scroll_set_offset(coir_node_parent(node), point);
        break;
    case 9:
        coir_node_set_paused(node, roll(dice, 4) == 0);
        break;
    case 10:
        coir_node_set_rotation(node, point.x);
        break;
    default:
        roll(dice, 2) ? coir_node_destroy(node) : coir_node_detach(node);
    }
}

typedef struct outcome {
    coir_rect bounds;
    float text_size;
    int look;
} outcome;

static void describe(const coir_node *nodes, outcome *all)
{
    for (int i = 0; i < NODES; i++) {
        const coir_control *control = coir_control_of(nodes[i]);
        all[i] = (outcome){.bounds = coir_node_bounds(nodes[i])};
        if (control) {
            all[i].text_size = control->theme.text_size;
            all[i].look = control->visual.enabled + 2 * control->visual.hovered + 4 * (int)control->visual.size.x;
        }
    }
}

static void random_edits_give_what_visiting_every_control_would(void **state)
{
    fixture *game = *state;
    coir_node root = at(coir_node_create(game->scene), 400, 300), nodes[NODES] = {{0}};
    coir_ui *ui = coir_control_need(game->scene)->ui;
    pointer(game, COIR_EVENT_POINTER_HOVER, 405, 305);
    uint64_t dice = 1;
    int hovered = 0;
    for (int frame = 0; frame < 3000; frame++) {
        for (uint32_t left = 1 + roll(&dice, 4); left > 0; left--) {
            coir_node *node = &nodes[roll(&dice, NODES)], other = nodes[roll(&dice, NODES)];
            other = coir_node_running(other) && roll(&dice, 5) ? other : root;
            if (!coir_node_alive(*node)) {
                *node = create_any(other, &dice);
            } else if (!coir_node_running(*node) && roll(&dice, 2)) {
                coir_node_set_parent(*node, other);
            } else {
                edit(*node, other, &dice);
            }
        }
        outcome partial[NODES], full[NODES];
        ui->dirty = true;
        run_frames(game->director, 1);
        describe(nodes, partial);
        ui->dirty = ui->changes.everything = true;
        run_frames(game->director, 1);
        describe(nodes, full);
        assert_memory_equal(partial, full, sizeof full);
        hovered += ui->hover.node.id != 0;
    }
    assert_true(hovered > 100);
}

static bool count_scheduled(void *count, const coir_event *event)
{
    coir_ui *ui = coir_control_of(event->node)->ui;
    coir_changes_collect(ui);
    *(int *)count = 0;
    for (const coir_control *control = ui->lists[COIR_CONTROLS_SCHEDULED]; control;
         control = control->lists[COIR_CONTROLS_SCHEDULED].next) {
        ++*(int *)count;
    }
    return false;
}

static void frame_visits_only_the_control_that_changed(void **state)
{
    fixture *game = *state;
    coir_node view = coir_scroll_create(game->scene, &(coir_scroll_desc){.size = {400, 500}}), bar = {0};
    for (int i = 0; i < 100; i++) {
        bar = coir_progress_create(coir_scroll_content(view), NULL);
    }
    coir_node hero = add_box(game->scene, 0, 0, 10, 10);
    int count = 0;
    coir_node_on(view, COIR_EVENT_BEFORE_DRAW, count_scheduled, &count);
    run_frames(game->director, 1);
    at(hero, 1, 1);
    run_frames(game->director, 1);
    assert_int_equal(count, 0);
    coir_progress_set_value(bar, 0.5F);
    run_frames(game->director, 1);
    assert_int_equal(count, 1);
}

static void offset_is_clamped_to_the_content_at_the_time_of_the_call(void **state)
{
    fixture *game = *state;
    coir_node view = coir_scroll_create(game->scene, &(coir_scroll_desc){.size = {100, 24}});
    for (int i = 1; i <= 10; i++) {
        add_box(coir_scroll_content(view), 0, 0, 10, 10);
        coir_scroll_set_offset(view, (coir_vec2){0, 1e9F});
        assert_vec2(coir_scroll_offset(view), 0, 10 * (float)i);
    }
    coir_node seen = add_box(coir_scroll_content(view), 0, 0, 10, 10);
    coir_scroll_set_offset(view, (coir_vec2){0, 100});
    assert_rect(coir_node_world_bounds(seen), -5, -10, 10, 10);
    coir_scroll_set_offset(view, (coir_vec2){0, 1e9F});
    coir_node last = add_box(coir_scroll_content(view), 0, 0, 10, 10);
    run_frames(game->director, 1);
    assert_vec2(coir_scroll_offset(view), 0, 110);
    assert_rect(coir_node_world_bounds(last), -5, -10, 10, 10);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        game_test(random_edits_give_what_visiting_every_control_would),
        game_test(frame_visits_only_the_control_that_changed),
        game_test(offset_is_clamped_to_the_content_at_the_time_of_the_call),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
