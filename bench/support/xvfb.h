#pragma once

/* Has this process and its children open their windows in an X server of its own, with Mesa's rasteriser
 * switched off. Without Xvfb it says that the benchmark is skipped, and exits. */
void bench_use_xvfb(void);
