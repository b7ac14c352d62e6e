/* The end of lgc.c includes this. It keeps each step of the marking short.
 *
 * Lua marks a table in one step, and again in the last step of the cycle if it has changed. With 100,000 objects in one table,
 * either takes milliseconds. So a large table is marked in slices, and a new value in it is marked at once. */

enum {
    SLICE = 256,        /* slots */
    LARGE_TABLE = 1024, /* slots */
};

static int is_large_table(GCObject *object)
{
    return object->tt == LUA_VTABLE && luaH_realasize(gco2t(object)) + allocsizenode(gco2t(object)) > LARGE_TABLE;
}

/* The black `holder`, which is a table or a userdata, has been given the white `value`. */
void coir_lua_table_barrier(lua_State *L, GCObject *holder, GCObject *value)
{
    global_State *g = G(L);
    if (g->gckind == KGC_INC && g->gcstate == GCSpropagate && is_large_table(holder)) {
        reallymarkobject(g, value);
    } else {
        luaC_barrierback_(L, holder);
    }
}

static lu_mem mark_slice(global_State *g)
{
    Table *table = g->sliced;
    unsigned array = luaH_realasize(table), count = array + sizenode(table);
    unsigned end = g->next_slot + SLICE < count ? g->next_slot + SLICE : count;
    for (unsigned i = g->next_slot; i < end; i++) {
        Node *node = i < array ? NULL : gnode(table, i - array);
        if (!node) {
            markvalue(g, &table->array[i]);
        } else if (isempty(gval(node))) {
            clearkey(node);
        } else {
            markkey(g, node);
            markvalue(g, gval(node));
        }
    }
    g->next_slot = end;
    g->sliced = end < count ? table : NULL;
    return 2 * SLICE;
}

/* Returns the work done, or zero to leave this step to Lua. */
static lu_mem mark_some(global_State *g)
{
    GCObject *object = g->gray;
    if (object && (!is_large_table(object) || gfasttm(g, gco2t(object)->metatable, TM_MODE))) {
        return 0;
    }

    if (object) {
        /* It waits, since another may be half done. */
        g->gray = gco2t(object)->gclist;
        gco2t(object)->gclist = g->large_gray;
        g->large_gray = object;
    } else if (g->sliced) {
        return mark_slice(g);
    } else if (g->large_gray) {
        g->sliced = gco2t(g->large_gray);
        g->large_gray = g->sliced->gclist;
        g->next_slot = 0;
        nw2black(g->sliced);
        markobjectN(g, g->sliced->metatable);
    } else if (!g->marked_twice) {
        /* What has changed since it was marked is marked again now, which leaves less for the last step. */
        g->marked_twice = 1;
        g->gray = g->grayagain;
        g->grayagain = NULL;
    } else {
        return 0;
    }
    return 1;
}
