/* Makes the images of an atlas's sprite frames. */
#pragma once

#include "modules/atlas/resource.h"

/* Fills in the atlas's `frames`. After a failure, some of them are null. */
bool coir_atlas_add_images(coir_atlas_record *atlas);
