#include "app/drag_times.h"

#ifdef SDL_PLATFORM_WINDOWS
#include <windows.h>

/* A process has one cursor. */
static struct {
    SDL_Thread *thread;
    SDL_AtomicInt stopping;
    SDL_SpinLock lock;
    coir_cursor_sample samples[COIR_CURSOR_SAMPLES]; /* on the screen, oldest first */
    int count;
} cursor;

static void drop_oldest(int count)
{
    cursor.count -= count;
    SDL_memmove(cursor.samples, cursor.samples + count, (size_t)cursor.count * sizeof *cursor.samples);
}

static int SDLCALL watch_cursor(void *user)
{
    (void)user;
    SDL_SetCurrentThreadPriority(SDL_THREAD_PRIORITY_HIGH);
    POINT last = {0}, now = {0};
    for (GetCursorPos(&last); !SDL_GetAtomicInt(&cursor.stopping); SDL_DelayNS(SDL_NS_PER_MS)) {
        if (GetCursorPos(&now) && (now.x != last.x || now.y != last.y)) {
            last = now;
            SDL_LockSpinlock(&cursor.lock);
            drop_oldest(cursor.count == COIR_CURSOR_SAMPLES);
            cursor.samples[cursor.count++] = (coir_cursor_sample){SDL_GetTicksNS(), {(float)now.x, (float)now.y}};
            SDL_UnlockSpinlock(&cursor.lock);
        }
    }
    return 0;
}

void coir_drag_times_follow(bool dragging)
{
    if (dragging && !cursor.thread) {
        cursor.count = 0;
        SDL_SetAtomicInt(&cursor.stopping, false);
        cursor.thread = SDL_CreateThread(watch_cursor, "coir cursor", NULL);
    } else if (!dragging && cursor.thread) {
        SDL_SetAtomicInt(&cursor.stopping, true);
        SDL_WaitThread(cursor.thread, NULL);
        cursor.thread = NULL;
    }
}

int coir_drag_times_split(SDL_Window *window, SDL_MouseMotionEvent *motion, coir_cursor_sample merged[COIR_CURSOR_SAMPLES])
{
    POINT corner = {0, 0};
    HWND handle = SDL_GetPointerProperty(SDL_GetWindowProperties(window), SDL_PROP_WINDOW_WIN32_HWND_POINTER, NULL);
    if (!cursor.thread || !ClientToScreen(handle, &corner)) {
        return 0;
    }

    /* The cursor may have gone on since the message was made, so the event is the sample that is nearest to it. */
    SDL_LockSpinlock(&cursor.lock);
    int nearest = -1;
    float least = 0;
    for (int i = 0; i < cursor.count; i++) {
        merged[i] = cursor.samples[i];
        merged[i].position = (SDL_FPoint){merged[i].position.x - (float)corner.x, merged[i].position.y - (float)corner.y};
        float distance = SDL_fabsf(merged[i].position.x - motion->x) + SDL_fabsf(merged[i].position.y - motion->y);
        if (nearest < 0 || distance <= least) {
            nearest = i;
            least = distance;
        }
    }

    /* Unless it is newer than all of them. */
    bool is_newest = nearest < 0 || (least > 0 && nearest == cursor.count - 1);
    drop_oldest(nearest + 1);
    SDL_UnlockSpinlock(&cursor.lock);
    motion->timestamp = is_newest ? SDL_GetTicksNS() : merged[nearest].time;
    return nearest + is_newest;
}
#else
void coir_drag_times_follow(bool dragging)
{
    (void)dragging;
}

int coir_drag_times_split(SDL_Window *window, SDL_MouseMotionEvent *motion, coir_cursor_sample merged[COIR_CURSOR_SAMPLES])
{
    (void)window, (void)motion, (void)merged;
    return 0;
}
#endif
