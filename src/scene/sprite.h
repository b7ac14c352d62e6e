/* Sprites. */
#pragma once

#include "scene/stage.h"

/* After a reload, fits every sprite to what its image now is. A size that the game has set stays. */
void coir_sprites_refresh(coir_stage *stage);
