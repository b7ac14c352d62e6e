/* Labels: nodes that show text.
 *
 * Text is UTF-8. It is shaped, wrapped and measured when it is set, in points, and in the same way
 * on every screen. Its glyphs are rasterised at their final size in pixels, so a label is sharp
 * at any scale. The node's colour and opacity multiply the style's colours. The letters, outline and
 * shadow fade and blend as one image. */
#pragma once

#include <coir/font.h>
#include <coir/node.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The text and the style are copied, and `style` may be null. Setting either one updates the
 * label's size. Text has at most 1 MiB. A byte that is not valid UTF-8, or a
 * character that no font has, shows as a replacement mark. */
coir_node coir_label_create(coir_node parent, const char *text, const coir_text_style *style);

/* The text is plain: for markup, see <coir/rich_text.h>. Setting the text that it already has costs one comparison. */
bool coir_label_set_text(coir_node label, const char *text);

/* The text as it was set. It is valid until the text is set again or the label is destroyed. */
const char *coir_label_text(coir_node label);

bool coir_label_set_style(coir_node label, const coir_text_style *style);

/* The style as it was set: fields that were zero are still zero. */
coir_text_style coir_label_style(coir_node label);

/* The width of the longest line and the height of them all. Empty text is one line high. */
coir_vec2 coir_text_measure(coir_director *director, const char *text, const coir_text_style *style);

/* For editing. An offset counts bytes of the text. An offset outside the text means the nearer end.
 * An offset inside a grapheme (what a reader sees as one character) means the start of that grapheme. */

/* The rectangle of a caret before `offset`, in the label's space: one line high, and zero wide. */
coir_rect coir_label_caret(coir_node label, int offset);

/* The offset whose caret is nearest to a point in the label's space. */
int coir_label_offset_at(coir_node label, coir_vec2 point);

/* The offset one character later in the text if `direction` is positive, or one earlier if it is
 * negative. A letter with its accents, an emoji sequence and CRLF each count as one. */
int coir_label_step(coir_node label, int offset, int direction);

#ifdef __cplusplus
}
#endif
