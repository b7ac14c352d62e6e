/* In a file of its own, so that a shipped game links neither this, the inspector nor the timeline. */
#include "app/inspection.h"

int coir_app_run(int argc, char **argv, coir_main_fn *describe)
{
    coir_inspection_add();
    return coir_app_run_shipped(argc, argv, describe);
}
