/* Rich text: several styles, images and links in one label. Also text that appears letter by letter, or moves.
 *
 *     coir_label_set_markup(label, "Take the [color=#ffc44d][b]golden key[/b][/color] [img=key.png]");
 *     coir_action_reveal(coir_action_create(label), NULL);
 *
 * The text is shaped and wrapped as a whole, in the label's style. coir_label_text gives it without its markup, and with
 * U+FFFC for each image. coir_label_set_text makes the label plain again, and never reads markup.
 *
 * A character here is a grapheme: a letter with its accents, an emoji sequence, an image, a space or a line break. */
#pragma once

#include <coir/action.h>
#include <coir/label.h>

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Spans and markup ---- */

/* Part of a label's text. Zero means as in the label's style. */
typedef struct coir_text_span {
    const char *text;
    coir_image image; /* in place of text. It is `size` high, keeps its shape, and does not take `color` */
    coir_font font;
    float size;
    coir_color color;
    bool bold, italic; /* from the font's family, or else made by thickening and slanting its glyphs */
    bool underline;
    const char *link; /* what coir_label_on_link reports. Neighbours with the same one are one link */
    const char *tag;  /* any word of yours, for the callbacks that get a character */
} coir_text_span;

/* Sets the text from up to 16,384 spans, which are copied with their strings. Setting the same again shapes nothing. */
bool coir_label_set_spans(coir_node label, const coir_text_span *spans, int count);

/* Sets the text from markup. The tags are [b], [i], [u], [color=#rrggbb], [size=points], [font=path], [link=target] and
 * [tag=word], each closed as in [/b], and [img=name]. "[[" is one bracket. Markup opens no file: a font or an image must be
 * loaded already. An image is named by its path, or is a sprite frame of any atlas.
 *
 * A tag that is unknown, is not closed or has a bad value shows as text. The call then logs one warning, and succeeds. */
bool coir_label_set_markup(coir_node label, const char *markup);

/* Writes `text` as markup that shows it as it is. Use it for all that a player has typed. Twice its length and one byte more
 * is always enough room, and the two must not overlap. If the result does not fit, the buffer gets as many whole characters as
 * do, and this fails with COIR_ERROR_LIMIT. */
bool coir_markup_escape(char *buffer, size_t size, const char *text);

/* ---- Links ---- */

/* `link` lasts until the callback returns. */
typedef void coir_link_fn(void *user, coir_node label, const char *link);

/* Makes the label's links work as buttons do: by mouse and touch, and by keyboard and gamepad through the focus. This also
 * holds for text that is set later. A link works from the frame that first shows it. The label gets child nodes for this:
 * do not change those.
 *
 * It replaces the label's earlier callback, and a null `fn` only removes that. `cleanup` is called once, when the callback
 * has been replaced or the label destroyed. If this fails, it is not called. */
bool coir_label_on_link(coir_node label, coir_link_fn *fn, void *user, coir_call_fn *cleanup);

/* ---- Revealing text. This works on plain labels too, and never shapes or wraps the text again. ---- */

/* It and its strings last until the callback returns or sets the label's text. */
typedef struct coir_text_character {
    coir_node label;
    int index;        /* counted from 0, in the order of the text */
    int offset;       /* in bytes of coir_label_text */
    uint32_t code;    /* its first code point */
    const char *tag;  /* of its span, or "" */
    const char *link; /* the same */
} coir_text_character;

/* Returns the seconds to add before the next character, as for a pause after a full stop. Usually that is 0. */
typedef double coir_reveal_fn(void *user, const coir_text_character *character);

typedef struct coir_reveal_desc {
    double speed;       /* in characters a second, from 0.001 to 100,000: 30 */
    coir_reveal_fn *fn; /* called as each character appears, at its exact time */
    void *user;
    coir_call_fn *cleanup;
} coir_reveal_desc;

/* A step for a label's action. It hides the text that the label has when the step begins, shows the first character at once,
 * and then one at each interval. It ends one interval after the last. If the game reveals the rest, or sets another text,
 * it ends when the next character would have been due. `desc` may be null. */
bool coir_action_reveal(coir_action action, const coir_reveal_desc *desc);

/* The number of characters in the text. */
int coir_label_length(coir_node label);

/* Shows only the first `count` characters, or all if it has no more. The label keeps its size. A new text is all shown. */
bool coir_label_set_revealed(coir_node label, int count);
int coir_label_revealed(coir_node label);

/* ---- Moving and tinting glyphs ---- */

typedef struct coir_glyph_effect {
    coir_vec2 offset; /* in points with y up, and at most 4,096 each way. It starts as zero */
    coir_color
        tint; /* multiplies the character's colour, and its alpha fades the outline and shadow too. It starts white */
} coir_glyph_effect;

typedef void coir_glyph_fn(void *user, const coir_text_character *character, coir_glyph_effect *effect);

/* Calls `fn` for each revealed character, just before drawing, in every frame in which the label is running and visible.
 * That includes frames in which it is paused. What `fn` leaves in `effect` applies to the character's glyphs, underline or
 * image. It does not move carets or links. Replacing, removing and `cleanup` are as for coir_label_on_link. */
bool coir_label_on_glyph(coir_node label, coir_glyph_fn *fn, void *user, coir_call_fn *cleanup);

#ifdef __cplusplus
}
#endif
