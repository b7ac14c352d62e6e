/* Variable fonts. The outlines that one stores are often its thinnest, and not those that it calls regular. */
#pragma once

#include "modules/text/face.h"

/* Sets the outlines of a variable font to its regular style, at `weight` unless that is zero, and the shaper too if the face
 * has one. Leaves any other font, or one whose axes are damaged, as it is. Fails only for want of memory. */
bool coir_face_choose_style(coir_face *face, int weight);
