/* What the properties of controls need of text. See scene/properties.h. */
#pragma once

#include "scene/properties.h"

#include <coir/font.h>

/* Its file, and after a plus sign each of its fallbacks and of its bold and italic faces. */
void coir_put_font(coir_property_sink *sink, const char *name, coir_font font);
