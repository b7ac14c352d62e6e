/* The end of lgc.c includes this, since it needs that file's private functions. It is the collector's pacing, and extensions.h.
 *
 * The collector is Lua's incremental one. Its work is counted in units that are the same on every platform, and of about equal
 * cost. Allocating earns work, so a script that makes much garbage in one frame also collects it in that frame. Once a frame has
 * done its share, it earns more slowly, unless the heap has grown too far. */

#include "extensions.h"
#include "lparser.h"

#define COIR_FITS(type) _Static_assert(sizeof(type) <= COIR_SIZE(type), "exact.h has too small a size for " #type)
COIR_FITS(AbsLineInfo);
COIR_FITS(TValue);
COIR_FITS(StackValue);
COIR_FITS(Upvaldesc);
COIR_FITS(LocVar);
COIR_FITS(Labeldesc);
COIR_FITS(Vardesc);
COIR_FITS(Node);
COIR_FITS(UpVal);
COIR_FITS(CallInfo);
COIR_FITS(Table);
COIR_FITS(Proto);
_Static_assert(offsetof(TString, contents) <= COIR_STRING_HEADER && offsetof(CClosure, upvalue) <= COIR_CLOSURE_HEADER &&
                   offsetof(LClosure, upvals) <= COIR_CLOSURE_HEADER && offsetof(Udata, uv) <= COIR_USERDATA_HEADER &&
                   sizeof(UValue) <= 16,
               "exact.h has too small a size for a header");

enum {
    OBJECT_WORK = 8,          /* to visit or to sweep an object; looking at one value is 1 */
    FRAME_WORK = 120000,      /* a frame's share */
    LEAST_FRAME_WORK = 20000, /* so that a cycle ends even if the game stops allocating */
    STEP_BYTES = 8192,        /* allocated between two steps */
    SMALL_HEAP = 4 * 1024 * 1024,
};

/* Runs the collector for `work` units, or to the end of its cycle. */
static void do_work(lua_State *L, global_State *g, l_mem work)
{
    do {
        int sweeping = issweepphase(g);
        l_mem done = (l_mem)singlestep(L);
        done = OBJECT_WORK + (sweeping ? done * OBJECT_WORK : done);
        work -= done;
        g->frame_work += g->frame_work < FRAME_WORK ? done : 0;
    } while (work > 0 && g->gcstate != GCSpause);

    if (g->gcstate == GCSpause) {
        g->live_bytes = g->GCestimate;
        setpause(g);
    } else {
        luaE_setdebt(g, -STEP_BYTES);
    }
}

static void paced_step(lua_State *L, global_State *g)
{
    l_mem bytes = (g->GCdebt > 0 ? g->GCdebt : 0) + STEP_BYTES;
    lu_mem heap = gettotalbytes(g);
    int behind = heap / 4 > g->live_bytes + SMALL_HEAP || heap > g->memory_limit / 4 * 3;
    l_mem share = g->frame_work < FRAME_WORK ? FRAME_WORK - g->frame_work : 0;
    l_mem work = bytes / 2;
    do_work(L, g, behind || work <= share ? work : share + (work - share) / 4);
}

void coir_lua_end_frame(lua_State *L)
{
    global_State *g = G(L);
    if (gcrunning(g) && g->gckind == KGC_INC && g->gcstate != GCSpause && g->frame_work < LEAST_FRAME_WORK) {
        do_work(L, g, LEAST_FRAME_WORK - g->frame_work);
    }
    g->frame_work = 0;
}

void coir_lua_set_memory_limit(lua_State *L, size_t bytes)
{
    G(L)->memory_limit = bytes;
}

void coir_lua_on_memory_error(lua_State *L, void (*fn)(lua_State *L))
{
    G(L)->on_memory_error = fn;
}

void coir_lua_on_loop(lua_State *L, int (*fn)(lua_State *L))
{
    G(L)->on_loop = fn;
}

const void *coir_lua_identity(lua_State *L, int index)
{
    lua_pushvalue(L, index);
    const TValue *value = s2v(--L->top.p);
    if (!iscollectable(value)) {
        return NULL;
    }
    GCObject *object = gcvalue(value);
    if (object->shown_as == 0) {
        object->shown_as = ++G(L)->last_shown;
    }
    return (const void *)(size_t)object->shown_as;
}

void coir_lua_restart_key_serials(lua_State *L)
{
    G(L)->last_key_serial = 0;
}

void coir_lua_add_depth(lua_State *L, int levels)
{
    /* Lua raises its error only at the limit itself, so a step must not pass over that. */
    int room = LUAI_MAXCCALLS - 1 - (int)getCcalls(L);
    L->nCcalls += (l_uint32)(room < 0 ? 0 : levels < room ? levels : room);
}
