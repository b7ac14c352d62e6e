/* The fast paths of fast.h. This is part of lvm.c; see fast.cmake. */
#include "fast.h"

#include "lapi.h"

/* ---- Vectors ---- */

static inline void set_vec2(TValue *value, float x, float y)
{
    val_(value).parts[0] = x;
    val_(value).parts[1] = y;
    settt_(value, LUA_VVEC2);
}

static inline bool number_to_float(const TValue *value, float *number)
{
    lua_Number wide = 0;
    bool is_number = tonumberns(value, wide);
    *number = (float)wide;
    return is_number;
}

/* A number stands for both parts where it `scales`. */
static inline bool to_parts(const TValue *value, bool scales, float parts[2])
{
    if (ttisvec2(value)) {
        parts[0] = val_(value).parts[0];
        parts[1] = val_(value).parts[1];
        return true;
    }
    bool is_number = scales && number_to_float(value, &parts[0]);
    parts[1] = is_number ? parts[0] : 0;
    return is_number;
}

void coir_lua_fast_push_vec2(lua_State *L, float x, float y)
{
    set_vec2(s2v(L->top.p), x, y);
    api_incr_top(L);
}

bool coir_lua_fast_to_vec2(lua_State *L, int index, float parts[2])
{
    StkId place = index > 0 ? L->ci->func.p + index : L->top.p + index;
    return place < L->top.p && to_parts(s2v(place), false, parts);
}

bool coir_lua_fast_make_vec2(lua_State *L)
{
    StkId first = L->ci->func.p + 1;
    float x, y;
    if (first + 2 > L->top.p || !number_to_float(s2v(first), &x) || !number_to_float(s2v(first + 1), &y)) {
        return false;
    }
    coir_lua_fast_push_vec2(L, x, y);
    return true;
}

static inline bool vec2_arithmetic(const TValue *left, const TValue *right, StkId result, TMS event)
{
    bool scales = event == TM_MUL || event == TM_DIV;
    float a[2], b[2];
    if (!to_parts(left, scales, a) || !to_parts(right, scales, b)) {
        return false;
    }
    switch (event) {
    case TM_ADD:
        set_vec2(s2v(result), a[0] + b[0], a[1] + b[1]);
        return true;
    case TM_SUB:
        set_vec2(s2v(result), a[0] - b[0], a[1] - b[1]);
        return true;
    case TM_MUL:
        set_vec2(s2v(result), a[0] * b[0], a[1] * b[1]);
        return true;
    case TM_DIV:
        set_vec2(s2v(result), a[0] / b[0], a[1] / b[1]);
        return true;
    default:
        return false;
    }
}

/* ---- The names of a userdata ---- */

void coir_lua_fast_push_handler(lua_State *L, lua_CFunction fn, const coir_lua_fast_property *properties)
{
    G(L)->fast_properties = properties;
    lua_pushlightuserdata(L, (void *)properties);
    lua_pushcclosure(L, fn, 2);
}

/* luaH_getshortstr, inline. */
static inline const TValue *find_name(const Table *table, const TString *name)
{
    static const TValue absent = {ABSTKEYCONSTANT};
    for (const Node *node = gnode(table, lmod(name->hash, sizenode(table)));; node += gnext(node)) {
        if (keyisshrstr(node) && keystrval(node) == name) {
            return gval(node);
        }
        if (gnext(node) == 0) {
            return &absent;
        }
    }
}

/* What the handler's table has for the key, or null if this is not a handler. */
static inline const TValue *find_member(lua_State *L, const TValue *object, const TValue *key, TMS event,
                                        const TValue **handler)
{
    Table *metatable = ttisfulluserdata(object) && ttisshrstring(key) ? uvalue(object)->metatable : NULL;
    *handler = metatable ? find_name(metatable, G(L)->tmname[event]) : NULL;
    const CClosure *closure = *handler && ttisCclosure(*handler) ? clCvalue(*handler) : NULL;
    if (!closure || closure->nupvalues != 2 || !ttislightuserdata(&closure->upvalue[1]) ||
        pvalue(&closure->upvalue[1]) != G(L)->fast_properties || !G(L)->fast_properties) {
        return NULL;
    }
    return find_name(hvalue(&closure->upvalue[0]), tsvalue(key));
}

static inline const coir_lua_fast_property *property_of(lua_State *L, const TValue *member)
{
    lua_Integer place = ttisinteger(member) ? ivalue(member) >> COIR_LUA_FAST_SHIFT : 0;
    return place > 0 ? &G(L)->fast_properties[place - 1] : NULL;
}

static inline Table *fields_of(const TValue *object)
{
    const Udata *data = uvalue(object);
    return data->nuvalue > 0 && ttistable(&data->uv[0].uv) ? hvalue(&data->uv[0].uv) : NULL;
}

/* A property may run a callback on this thread. That can move the stack, and lua_checkstack raises the top of the running call. */
static inline ptrdiff_t before_property(lua_State *L)
{
    return savestack(L, L->ci->top.p);
}

static inline void after_property(lua_State *L, ptrdiff_t top)
{
    L->ci->top.p = restorestack(L, top);
}

static inline bool get_vec2_part(const TValue *vector, const TValue *key, StkId result)
{
    const char *name = ttisshrstring(key) && tsvalue(key)->shrlen == 1 ? getshrstr(tsvalue(key)) : "";
    if (name[0] != 'x' && name[0] != 'y') {
        return false;
    }
    lua_Number part = val_(vector).parts[name[0] - 'x'];
    setfltvalue(s2v(result), part);
    return true;
}

static bool fast_get(lua_State *L, const TValue *object, const TValue *key, StkId result)
{
    if (ttisvec2(object)) {
        return get_vec2_part(object, key, result);
    }
    const TValue *handler, *member = find_member(L, object, key, TM_INDEX, &handler);
    const coir_lua_fast_property *property = member ? property_of(L, member) : NULL;
    if (property) {
        TValue kept_object = *object, kept_key = *key;
        ptrdiff_t place = savestack(L, result), top = before_property(L);
        float parts[2];
        bool worked = property->get(getudatamem(uvalue(object)), parts);
        after_property(L, top);
        result = restorestack(L, place);
        if (!worked) {
            luaT_callTMres(L, handler, &kept_object, &kept_key, result);
        } else if (property->is_vec2) {
            set_vec2(s2v(result), parts[0], parts[1]);
        } else {
            setfltvalue(s2v(result), parts[0]);
        }
        return true;
    }

    Table *fields = member && isempty(member) ? fields_of(object) : NULL;
    const TValue *found = fields ? find_name(fields, tsvalue(key)) : member;
    if (fields ? isempty(found) || (ttistable(found) && hvalue(found) == fields) : !found || !ttisfunction(found)) {
        return false;
    }
    setobj2s(L, result, found);
    return true;
}

static bool fast_set(lua_State *L, const TValue *object, const TValue *key, const TValue *value)
{
    const TValue *handler, *member = find_member(L, object, key, TM_NEWINDEX, &handler);
    const coir_lua_fast_property *property = member ? property_of(L, member) : NULL;
    float parts[2];
    if (property && (property->is_vec2 ? to_parts(value, false, parts) : number_to_float(value, &parts[0]))) {
        TValue kept_object = *object, kept_key = *key, kept_value = *value;
        ptrdiff_t top = before_property(L);
        bool worked = property->set(getudatamem(uvalue(object)), parts);
        after_property(L, top);
        if (!worked) {
            luaT_callTM(L, handler, &kept_object, &kept_key, &kept_value);
        }
        return true;
    }

    Table *fields = member && isempty(member) && !ttisnil(value) ? fields_of(object) : NULL;
    const TValue *found = fields ? find_name(fields, tsvalue(key)) : NULL;
    if (!found || isempty(found)) {
        return false;
    }
    setobj2t(L, cast(TValue *, found), value);
    luaC_barrierback(L, obj2gco(fields), value);
    return true;
}

/* ---- Calls from the engine ---- */

static void call_at(lua_State *L, void *function)
{
    luaD_callnoyield(L, function, 0);
}

int coir_lua_fast_call(lua_State *L, lua_CFunction handler, int reference, double number)
{
    StkId base = L->top.p;
    if (L->ci != &L->base_ci || L->ci->top.p - base < 3) {
        return -1;
    }
    const Udata *closure = uvalue(luaH_getint(hvalue(&G(L)->l_registry), reference));
    setfvalue(s2v(base), handler);
    setobj2s(L, base + 1, &closure->uv[0].uv);
    setfltvalue(s2v(base + 2), number);
    L->top.p += 3;
    int status = luaD_pcall(L, call_at, base + 1, savestack(L, base + 1), savestack(L, base));
    L->top.p -= status == LUA_OK;
    return status;
}

/* ---- ipairs ---- */

int coir_lua_ipairs_step(lua_State *L);

/* For a loop with `count` variables, whose iterator, table and index begin at `loop`. The end of the list is left to ipairs. */
static inline bool fast_ipairs(lua_State *L, StkId loop, int count)
{
    if (!ttislcf(s2v(loop)) || fvalue(s2v(loop)) != coir_lua_ipairs_step || !ttistable(s2v(loop + 1)) ||
        !ttisinteger(s2v(loop + 2)) || count > 2) {
        return false;
    }
    const Table *list = hvalue(s2v(loop + 1));
    lua_Integer last = ivalue(s2v(loop + 2));
    if (l_castS2U(last) >= list->alimit || isempty(&list->array[last])) {
        return false;
    }
    setivalue(s2v(loop + 4), last + 1);
    setobj2s(L, loop + 5, &list->array[last]);
    return true;
}
