/* What the inspector and --dump show beyond a node's own properties. See scene/properties.h. */
#pragma once

#include "director/director.h"
#include "scene/properties.h"

/* All in a replay's check that belongs to no node. */
void coir_properties_of_director(coir_property_sink *sink, const coir_director *director);

/* The lists "timers", "actions" and "listeners", each unless it is empty. With an index of 0, those that belong to no node. */
void coir_properties_of_tasks(coir_property_sink *sink, const coir_director *director, uint32_t index);
