/* The handles that several subjects share.
 *
 * A handle is a plain value that names an object, and zero is null. Once the object is destroyed, the
 * handle is stale, and a call with it fails and changes nothing. */
#pragma once

#include <stdint.h>

/* See <coir/image.h>. */
typedef struct coir_image {
    uint64_t id;
} coir_image;

/* See <coir/node.h>. */
typedef struct coir_node {
    uint64_t id;
} coir_node;

/* See <coir/action.h>. */
typedef struct coir_action {
    uint64_t id;
} coir_action;

/* See <coir/joint.h>. */
typedef struct coir_joint {
    uint64_t id;
} coir_joint;
