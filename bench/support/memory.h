/* The most that Coir holds at once, with the C library's rounding, whether it has touched it or not. Linux only. */
#pragma once

/* Call both while no scheduler or director exists. The second returns bytes. */
void bench_memory_begin(void);
double bench_memory_end(void);
