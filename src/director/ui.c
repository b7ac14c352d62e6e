/* The calls of <coir/ui.h> that take a director. */
#include "director/director.h"
#include "modules/ui/control.h"

bool coir_director_set_theme(coir_director *director, const coir_theme *theme)
{
    COIR_API_CALL;
    return coir_director_usable(director) && coir_theme_set_base(&director->stage, theme);
}

coir_node coir_director_focus(coir_director *director)
{
    COIR_API_CALL;
    coir_ui *ui = coir_director_given(director) ? director->stage.ui : NULL;
    const coir_control *focus = ui ? coir_focus_settle(ui) : NULL;
    return focus ? focus->node : (coir_node){0};
}

bool coir_director_clear_focus(coir_director *director)
{
    COIR_API_CALL;
    if (!coir_director_given(director)) {
        return false;
    }
    if (director->stage.ui) {
        coir_focus_clear(director->stage.ui);
    }
    return true;
}
