/* Linked into this project's own sanitized programs, so that a leak report means a leak of ours. */

/* NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the sanitizer chose these names. */
int dlclose(void *library);
const char *__lsan_default_suppressions(void);
const char *__lsan_default_options(void);
const char *__asan_default_options(void);

/* Mesa keeps memory in its globals, which would look lost if the driver were unloaded before the check. */
int dlclose(void *library)
{
    (void)library;
    return 0;
}

/* D-Bus and ALSA, which SDL loads on a desktop, never free some of their state. Nor does Mesa 25, and
 * Mesa 22 now and then loses a compiled shader. */
const char *__lsan_default_suppressions(void)
{
    return "leak:libdbus-1\nleak:libasound\nleak:libGLX_mesa\nleak:libgallium\nleak:swrast_dri\n";
}

/* The sanitizer's guess at where a loaded library keeps its thread-local data is sometimes wrong, and
 * then the leak check crashes. */
const char *__asan_default_options(void)
{
    return "intercept_tls_get_addr=0";
}

/* Tests read what a program writes to standard error. */
const char *__lsan_default_options(void)
{
    return "print_suppressions=0";
}
/* NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming) */
