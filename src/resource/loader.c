#include "resource/loader.h"

bool coir_loads_use_no_threads;
