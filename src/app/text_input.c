#include "app/text_input.h"

#include "app/page.h"
#include "director/director.h"

static void apply_area(coir_text_input *text, const coir_director *director, SDL_Window *window)
{
    int width = 1, height = 1;
    SDL_GetWindowSize(window, &width, &height);
    coir_rect pixels = coir_transform_bounds(&director->screen.to_pixels, director->input.text_area);
    float scale = (float)width / (float)director->screen.frame.width;
    coir_box box = coir_box_cut((coir_box){0, 0, width, height}, (coir_rect){pixels.x * scale, pixels.y * scale,
                                                                             pixels.width * scale, pixels.height * scale});
    SDL_Rect area = {box.left, box.top, box.right - box.left, box.bottom - box.top};
    if (!SDL_RectsEqual(&area, &text->area)) {
        text->area = area;
        SDL_SetTextInputArea(window, &area, 0);
    }
}

static bool is_asked_afresh(const coir_text_input *text, const coir_director *director)
{
    return !text->wanted || director->input.text_requests != text->requests ||
           (text->tapped && coir_rect_contains(director->input.text_area, text->tap));
}

#ifdef __EMSCRIPTEN__

/* SDL's text input in a page is only key presses, so the page does the work. */
static void tell_page(const coir_text_input *text, const coir_director *director, SDL_Window *window)
{
    const coir_input *input = &director->input;
    if (input->compositions_ended != text->compositions_ended) {
        coir_page_restart_text();
    }
    if (input->wants_text) {
        int width = 1, height = 1;
        SDL_GetWindowSize(window, &width, &height);
        coir_page_set_text_area((float)text->area.x / (float)width, (float)text->area.y / (float)height,
                                (float)text->area.w / (float)width, (float)text->area.h / (float)height);
        if (is_asked_afresh(text, director)) {
            coir_page_open_text(coir_passwords_have_focus(input));
        }
    } else if (text->wanted) {
        coir_page_close_text();
    }
}

/* A page may read the clipboard only when the player pastes. */
void coir_text_input_share_clipboard(coir_director *director)
{
    director->input.clipboard.write_system = coir_page_copy;
    director->input.clipboard.pastes_as_text = true;
}

#else

static void read_clipboard(coir_clipboard *clipboard)
{
    char *text = SDL_GetClipboardText();
    if (text) {
        coir_clipboard_store(clipboard, text, strlen(text));
    }
    SDL_free(text);
}

static void write_clipboard(const char *text)
{
    if (!SDL_SetClipboardText(text)) {
        coir_warn("the system's clipboard did not take the text: %s", SDL_GetError());
    }
}

void coir_text_input_share_clipboard(coir_director *director)
{
    director->input.clipboard.read_system = read_clipboard;
    director->input.clipboard.write_system = write_clipboard;
}

#endif

void coir_text_input_restart(const coir_director *director, SDL_Window *window)
{
    SDL_PropertiesID properties = coir_passwords_have_focus(&director->input) ? SDL_CreateProperties() : 0;
    if (properties) {
        SDL_SetNumberProperty(properties, SDL_PROP_TEXTINPUT_TYPE_NUMBER, SDL_TEXTINPUT_TYPE_TEXT_PASSWORD_HIDDEN);
        SDL_SetBooleanProperty(properties, SDL_PROP_TEXTINPUT_AUTOCORRECT_BOOLEAN, false);
    }
    if (SDL_TextInputActive(window)) {
        SDL_StopTextInput(window);
    }
    SDL_StartTextInputWithProperties(window, properties);
    SDL_DestroyProperties(properties);
}

/* SDL stops text input by itself when the player closes a phone's keyboard. */
void coir_text_input_apply(coir_text_input *text, const coir_director *director, SDL_Window *window)
{
    bool password = coir_passwords_have_focus(&director->input);
    if (director->input.wants_text) {
        apply_area(text, director, window);
        if (SDL_TextInputActive(window) ? password != text->password : is_asked_afresh(text, director)) {
            coir_text_input_restart(director, window);
        }
    } else if (SDL_TextInputActive(window)) {
        SDL_StopTextInput(window);
    }
#ifdef __EMSCRIPTEN__
    tell_page(text, director, window);
#endif
    text->compositions_ended = director->input.compositions_ended;
    text->password = password;
    text->wanted = director->input.wants_text;
    text->requests = director->input.text_requests;
}
