/* Makes win.rec and lose.rec in the working directory. It fails unless each ends as its name says. */
#include "rig.h"

enum {
    PATIENCE = 10 * 60 * 60, /* frames */
};

static bool is_flying(const coir_director *director)
{
    return !find(director, "total").id && coir_director_frame_count(director) < PATIENCE;
}

static void finish(coir_director *director, const char *heading)
{
    run_frames(director, 100);
    assert_true(find(director, heading).id);
    print_message("%s %s points in %.0f s\n", heading, coir_label_text(find(director, "total")),
                  coir_director_time(director));
    assert_true(coir_record_stop(director));
    coir_director_destroy(director);
}

/* By keyboard, with a visit to the settings from the pause menu. */
static void win(void **state)
{
    (void)state;
    coir_director *director = open_game(1, "win.rec");
    run_frames(director, 90);
    tap_key(director, COIR_KEY_ENTER);
    for (int i = 0; i < 100; i++) {
        bot_fly(director);
    }
    bot_let_go(director);

    static const coir_key errand[] = {COIR_KEY_ESCAPE, COIR_KEY_DOWN,   COIR_KEY_ENTER,
                                      COIR_KEY_LEFT,   COIR_KEY_ESCAPE, COIR_KEY_ESCAPE};
    for (size_t i = 0; i < COUNT(errand); i++) {
        tap_key(director, errand[i]);
        run_frames(director, 20);
    }
    while (is_flying(director)) {
        bot_fly(director);
    }
    bot_let_go(director);
    finish(director, "Clear skies!");
}

/* It weaves blindly along the top: by mouse, by finger and by stick in turn. */
static void lose(void **state)
{
    (void)state;
    coir_director *director = open_game(2, "lose.rec");
    tap_node(director, "Play", 0);
    for (int turn = 0; is_flying(director); turn++) {
        for (int frame = 0; frame < 240 && is_flying(director); frame += 4) {
            float swing = coir_sin(1.5F * (float)frame);
            if (turn % 3 == 0) {
                send_finger(director, COIR_EVENT_POINTER_HOVER, 0, (coir_vec2){270 + 200 * swing, 430});
            } else if (turn % 3 == 1) {
                coir_event_type type = frame == 0 ? COIR_EVENT_POINTER_DOWN : COIR_EVENT_POINTER_MOVE;
                send_finger(director, type, 1, (coir_vec2){270 + 150 * swing, 200});
            } else {
                send_stick(director, (coir_vec2){0.8F * coir_cos(1.5F * (float)frame), 0});
            }
            run_frames(director, 4);
        }
        send_finger(director, COIR_EVENT_POINTER_UP, 1, (coir_vec2){270, 200});
        send_stick(director, (coir_vec2){0});
    }
    finish(director, "Shot down");
}

int main(void)
{
    const struct CMUnitTest plays[] = {cmocka_unit_test(win), cmocka_unit_test(lose)};
    return cmocka_run_group_tests(plays, NULL, NULL);
}
