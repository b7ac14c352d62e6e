#include "base/check.h"
#include "base/memory.h"
#include "event/input.h"

#include <coir/input.h>

#include <string.h>

bool coir_clipboard_store(coir_clipboard *clipboard, const char *text, size_t size)
{
    if (size > COIR_MAX_CLIPBOARD_SIZE) {
        size = COIR_MAX_CLIPBOARD_SIZE;
        while (size > 0 && ((unsigned char)text[size] & 0xC0) == 0x80) {
            size--;
        }
    }
    if (!COIR_RESERVE(clipboard->text, clipboard->capacity, size + 1)) {
        return false;
    }
    memmove(clipboard->text, text, size);
    clipboard->text[size] = 0;
    return true;
}

bool coir_clipboard_write(coir_clipboard *clipboard, const char *text, size_t size)
{
    bool stored = coir_clipboard_store(clipboard, text, size);
    if (stored && clipboard->write_system) {
        clipboard->write_system(clipboard->text);
    }
    return stored;
}

const char *coir_clipboard_peek(coir_clipboard *clipboard)
{
    if (clipboard->read_system) {
        clipboard->read_system(clipboard);
    }
    return clipboard->text ? clipboard->text : "";
}

bool coir_clipboard_set_text(coir_director *director, const char *text)
{
    COIR_API_CALL;
    const coir_context *context = coir_context_open_for(director);
    if (!context || !coir_check_given("the text", text)) {
        return false;
    }
    size_t size = strlen(text);
    return size <= COIR_MAX_CLIPBOARD_SIZE ? coir_clipboard_write(&context->input->clipboard, text, size)
                                           : coir_fail(COIR_ERROR_LIMIT, "the text is 1 MiB or more");
}

const char *coir_clipboard_text(coir_director *director)
{
    COIR_API_CALL;
    const coir_context *context = coir_context_open_for(director);
    if (!context) {
        return "";
    }
    coir_input *input = context->input;
    const char *text = input->exchange(input, coir_clipboard_peek(&input->clipboard));
    return coir_clipboard_store(&input->clipboard, text, strlen(text)) ? input->clipboard.text : "";
}
