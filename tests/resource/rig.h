/* What the tests of loading share. */
#pragma once

#include "support/files.h"
#include "support/loads.h"
#include "support/log.h"
#include "support/picture.h"
#include "support/scratch.h"

/* A director whose files arrive as they are ready, as in a window. */
coir_director *create_live_director(coir_director_desc desc);

/* A sprite that fills a view of 64 x 64. */
coir_node fill_view(coir_node parent, coir_image image);
