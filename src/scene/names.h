/* Nodes' names, with a hash table so that finding one need not visit its siblings. */
#pragma once

#include "scene/stage.h"

/* For a destroyed node: frees its name. */
void coir_names_forget(coir_stage *stage, uint32_t index);
