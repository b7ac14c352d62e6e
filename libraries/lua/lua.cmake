# Lua's sources, with Coir's edits. Sets `lua_sources`. The libraries io, os and package are left out, and so is bytecode.
set(names lapi lauxlib lbaselib lcode lcorolib lctype ldebug ldo lfunc lgc llex lmathlib lmem lobject lopcodes lparser lstate
    lstring lstrlib ltable ltablib ltm lutf8lib lvm lzio)
list(TRANSFORM names APPEND .c)
set(public lua.h luaconf.h lauxlib.h lualib.h)
file(GLOB headers RELATIVE ${COIR_SOURCES}/lua/src ${COIR_SOURCES}/lua/src/*.h)
foreach(file IN LISTS names headers)
    coir_edit_open(${COIR_SOURCES}/lua/src/${file})
endforeach()

# Debian adds this line, for paths that are not used here.
string(REPLACE "#include \"lua5.4-deb-multiarch.h\"" "" text_of_luaconf.h "${text_of_luaconf.h}")

# On Windows, Lua would keep to C89. That has no log2, so math.log would round differently.
coir_edit(luaconf.h "#define LUA_USE_C89\t/* broadly, Windows is C89 */" "")

coir_edit(luaconf.h "** without modifying the main part of the file.\n*/" [[
** without modifying the main part of the file.
*/
#undef LUAL_BUFFERSIZE
#define LUAL_BUFFERSIZE 1024
#undef LUA_IDSIZE
#define LUA_IDSIZE 128
#if defined(LUA_CORE) || defined(LUA_LIB)
#include "exact.h"
#include "extensions.h"
#endif]])
coir_edit(lstate.h "  void *ud_warn; " [[
  struct lua_State *running;
  unsigned int last_key_serial, last_shown;
  lu_mem memory_limit, live_bytes;
  l_mem frame_work;
  struct Table *sliced;
  unsigned int next_slot;
  struct GCObject *large_gray;
  lu_byte marked_twice;
  void (*on_memory_error)(struct lua_State *L);
  int (*on_loop)(struct lua_State *L);
  void *ud_warn; ]])
coir_edit(lstate.c "  g->ud_warn = NULL;" [[
  g->ud_warn = NULL;
  g->running = NULL;
  g->sliced = NULL;
  g->on_memory_error = NULL;
  g->on_loop = NULL;
  g->last_key_serial = g->last_shown = L->key_serial = L->shown_as = 0;
  g->memory_limit = MAX_LUMEM;
  g->live_bytes = g->frame_work = 0;]])

# ---- The order of `pairs` ----

# An object hashes by a serial number, which it gets when it is first a key. What is only an address has no hash.
coir_edit(lobject.h "struct GCObject *next; lu_byte tt;" "struct GCObject *next; unsigned int key_serial, shown_as; lu_byte tt;")
coir_edit(lgc.c "  o->tt = tt;" "  o->tt = tt;\n  o->key_serial = o->shown_as = 0;")
coir_edit(ltable.c "return hashpointer(t, o);" "return hashmod(t, o->key_serial);")
coir_edit(ltable.c "return hashpointer(t, p);" "return (void)p, gnode(t, 0);")
coir_edit(ltable.c "return hashpointer(t, f);" "return (void)f, gnode(t, 0);")
coir_edit(ltable.c "  mp = mainpositionTV(t, key);" [[
  if (iscollectable(key) && !ttisstring(key) && gcvalue(key)->key_serial == 0)
    gcvalue(key)->key_serial = ++G(L)->last_key_serial;
  mp = mainpositionTV(t, key);]])

# A key that was removed and is added again takes the same place, whether or not the collector has passed in between.
coir_edit(ltable.c "  if (isabstkey(slot))\n    luaH_newkey(L, t, key, value);" [[
  if (iscollectable(key) && !isabstkey(slot) && isempty(slot) && !ttisnil(value)) {
    setdeadkey(nodefromval(slot));
    luaH_newkey(L, t, key, value);
  }
  else if (isabstkey(slot))
    luaH_newkey(L, t, key, value);]])

# ---- The collector ----

coir_edit(lmem.h "sizeof(*(b))" "COIR_SIZE_OF(b)")
coir_edit(lmem.h "sizeof(t)" "COIR_SIZE(t)")
coir_edit(lfunc.c "sizeof(UpVal)" "COIR_SIZE(UpVal)")
coir_edit(lfunc.c "sizeof(Proto)" "COIR_SIZE(Proto)")
coir_edit(ltable.c "sizeof(Table)" "COIR_SIZE(Table)")
coir_edit(lstate.c "sizeof(LX)" "COIR_SIZE(LX)")
coir_edit(lstate.c "sizeof(LG)" "COIR_SIZE(LG)")
coir_edit(lstate.c "} LG;" [[} LG;
_Static_assert(sizeof(LX) <= COIR_SIZE(LX) && sizeof(LG) <= COIR_SIZE(LG), "exact.h has too small a size for a state");]])
coir_edit(lstring.h "offsetof(TString, contents)" COIR_STRING_HEADER)
coir_edit(lfunc.h "offsetof(CClosure, upvalue)" COIR_CLOSURE_HEADER)
coir_edit(lfunc.h "offsetof(LClosure, upvals)" COIR_CLOSURE_HEADER)
coir_edit(lfunc.h "sizeof(TValue *)" 8)
coir_edit(lfunc.h "sizeof(TValue)" 16)
coir_edit(lobject.h "offsetof(Udata0, bindata)" COIR_USERDATA_HEADER)
coir_edit(lobject.h "offsetof(Udata, uv) + (sizeof(UValue) * (nuv))" "COIR_USERDATA_HEADER + (size_t)16 * (nuv)")
coir_edit(lstring.c "  u->len = s;" "  u->len = s;\n  G(L)->GCdebt -= s % COIR_USERDATA_BLOCK;")
coir_edit(lgc.c "      luaM_freemem(L, o, sizeudata(" "      G(L)->GCdebt += u->len % COIR_USERDATA_BLOCK;\n      luaM_freemem(L, o, sizeudata(")

# This cache goes by the address of a C string. For a long string, a hit would save an allocation.
coir_edit(lstring.c "  /* normal route */" "  if (strlen(str) > LUAI_MAXSHORTLEN) return luaS_newlstr(L, str, strlen(str));")

coir_edit(lgc.c "static void incstep (" "static void paced_step (lua_State *L, global_State *g);\nstatic inline void incstep (")
coir_edit(lgc.c "      incstep(L, g);" "      paced_step(L, g);")
coir_edit(lgc.c "/* finish collection */\n  setpause(g);" "\n  g->live_bytes = g->GCestimate;\n  setpause(g);")
string(APPEND text_of_lgc.c "#include \"marking.h\"\n#include \"additions.h\"\n")

# Objects that survive lie far apart, so sweeping one costs as much as three that have just died.
coir_edit(lgc.c "      p = &curr->next;  /* go to next element */\n    }\n  }\n  if (countout)"
    "      p = &curr->next;\n      i += 2;\n    }\n  }\n  if (countout)")

# marking.h marks a large table in slices. Meanwhile its entries must not move to a part that is done.
coir_edit(lgc.c "static lu_mem atomic (lua_State *L);" "static lu_mem atomic (lua_State *L);\nstatic lu_mem mark_some (global_State *g);")
coir_edit(lgc.c "    case GCSpropagate: {" "    case GCSpropagate: {\n      if ((work = mark_some(g)) > 0) break;")
coir_edit(lgc.c "  g->gray = g->grayagain = NULL;" "  g->gray = g->grayagain = g->large_gray = NULL;\n  g->sliced = NULL;\n  g->marked_twice = 0;")
coir_edit(lgc.h "? luaC_barrierback_(L,p) :" "? coir_lua_table_barrier(L,p,o) :")
coir_edit(lgc.h "LUAI_FUNC void luaC_fix" "LUAI_FUNC void coir_lua_table_barrier (lua_State *L, GCObject *o, GCObject *v);\nLUAI_FUNC void luaC_fix")
coir_edit(ltable.c "  unsigned int oldasize = setlimittosize(t);" "  unsigned int oldasize = setlimittosize(t);\n  if (t == G(L)->sliced) G(L)->next_slot = 0;")
coir_edit(ltable.c "      setempty(gval(mp));" [[
      setempty(gval(mp));
      if (t == G(L)->sliced) {
        if (keyiscollectable(f)) luaC_objbarrierback(L, obj2gco(t), gckey(f));
        luaC_barrierback(L, obj2gco(t), gval(f));
      }]])

# The limit holds only in a protected call, so a script cannot make a push by the host end the program.
coir_edit(lmem.c "((*g->frealloc)(g->ud, block, os, ns))" [[
(over_limit(g, block, os, ns) ? NULL : (*g->frealloc)(g->ud, block, os, ns))
static int over_limit (global_State *g, void *block, size_t os, size_t ns) {
  if (block != NULL) ns = ns > os ? ns - os : 0;
  else if (os == LUA_TUSERDATA) ns = ns - ns % COIR_USERDATA_BLOCK + COIR_USERDATA_HEADER;
  return ns > 0 && g->running != NULL && (ns > g->memory_limit || gettotalbytes(g) > g->memory_limit - ns);
}]])

coir_edit(lmem.h "luaD_throw(L, LUA_ERRMEM)" "(G(L)->on_memory_error ? G(L)->on_memory_error(L) : (void)0, luaD_throw(L, LUA_ERRMEM))")

# ---- Endless loops ----

# Each run of the interpreter counts its own jumps, so a short callback never reaches the call.
coir_edit(lvm.c "#define dojump(ci,i,e)\t{" [[
static void check_loop (lua_State *L) {
  if (G(L)->on_loop && G(L)->on_loop(L)) {
    L->top.p = L->ci->top.p;
    luaG_runerror(L, "the game has stopped");
  }
}
#define countjump() { if (l_unlikely(--jumps == 0)) { jumps = 1024; savepc(L); check_loop(L); } }
#define dojump(ci,i,e) { countjump();]])
coir_edit(lvm.c "void luaV_execute (lua_State *L, CallInfo *ci) {" "void luaV_execute (lua_State *L, CallInfo *ci) {\n  int jumps = 1024;")
coir_edit(lvm.c "vmcase(OP_FORLOOP) {" "vmcase(OP_FORLOOP) {\n        countjump();")
coir_edit(lvm.c "vmcase(OP_TAILCALL) {" "vmcase(OP_TAILCALL) {\n        countjump();")
coir_edit(lvm.c " l_tforloop: {" " l_tforloop: {\n        countjump();")

# ---- Text ----

foreach(file lbaselib.c lstrlib.c)
    coir_edit(${file} "#include <ctype.h>" "")
    string(REGEX REPLACE "([^a-z_])(is(alpha|cntrl|digit|graph|lower|punct|space|upper|alnum|xdigit)|tolower|toupper)\\("
        "\\1ascii_\\2(" text_of_${file} "${text_of_${file}}")
endforeach()
coir_edit(lauxlib.c "lua_topointer(" "coir_lua_identity(")
coir_edit(lstrlib.c "lua_topointer(" "coir_lua_identity(")
coir_edit(lstrlib.c "nb = l_sprintf(buff, maxitem, form, p);"
    "nb = strchr(form, 's') ? l_sprintf(buff, maxitem, form, p) : coir_lua_format_identity(buff, maxitem, form, p);")
coir_edit(lstrlib.c "l_sprintf(buff, maxitem, form, (LUAI_UACNUMBER)n)" "coir_lua_format_float(buff, maxitem, form, n)")

# On 32 bits, these would drop the top of a large position or length.
coir_edit(lstrlib.c "  if (pos > 0)\n    return (size_t)pos;" "  if (pos > 0)\n    return pos > INT_MAX ? INT_MAX : (size_t)pos;")
coir_edit(lutf8lib.c "0u - (size_t)pos > len" "0u - (lua_Unsigned)pos > len")
coir_edit(lstrlib.c "size_t len = (size_t)unpackint(" "lua_Unsigned len = (lua_Unsigned)unpackint(")
coir_edit(lstrlib.c "#define MAXSIZE " "#define MAXSIZE ((size_t)INT_MAX)\n#define UNUSED_MAXSIZE ")

# string.pack has the sizes of 64-bit Linux, and one NaN.
coir_edit(lstrlib.c "*size = sizeof(long);" "*size = 8;")
coir_edit(lstrlib.c "*size = sizeof(size_t);" "*size = 8;")
coir_edit(lstrlib.c "getnumlimit(h, fmt, sizeof(size_t))" "getnumlimit(h, fmt, 8)")
coir_edit(lstrlib.c "offsetof(struct cD, u)" 8)
coir_edit(lstrlib.c "luaL_checknumber(L, arg);  /* get argument */" "luaL_checknumber(L, arg);\n        if (f != f) f = NAN;")

# ---- The sandbox ----

coir_edit(ldo.c "    checkmode(L, p->mode, \"binary\");\n    cl = luaU_undump(L, p->z, p->name);"
    "    checkmode(L, \"t\", \"binary\");\n    return;")
coir_edit(lapi.c "luaU_dump(L, getproto(o), writer, data, strip)" 1)
coir_edit(lstrlib.c "  {\"dump\", str_dump},\n" "")

# Its own generator would read the clock. The sandbox gives scripts the director's.
coir_edit(lmathlib.c "  setrandfunc(L);\n" "")

# Repeating nothing would take for ever.
coir_edit(lstrlib.c "  if (n <= 0)\n    lua_pushliteral" "  if (n <= 0 || l + lsep == 0)\n    lua_pushliteral")

# Lua limits the depth of C calls in each thread. The engine calls back on the main one, which must go on from the depth of the
# coroutine that called the engine.
coir_edit(ldo.c "  L->errorJmp = &lj;" [[
  L->errorJmp = &lj;
  lua_State *outer = G(L)->running;
  if (outer != NULL && getCcalls(outer) > getCcalls(L))
    L->nCcalls += getCcalls(outer) - getCcalls(L);
  G(L)->running = L;]])
coir_edit(ldo.c "  L->nCcalls = oldnCcalls;" "  L->nCcalls = oldnCcalls;\n  G(L)->running = outer;")
coir_edit(ldo.c "  L->nCcalls = (from) ?" "  if (G(L)->running != NULL) from = G(L)->running;\n  L->nCcalls = (from) ?")

# ---- Faults of 5.4.7 ----

# A comparison as the index of an upvalue made wrong code.
coir_edit(lcode.c "  if (hasjumps(e))\n    luaK_exp2anyreg" "  if (e->k == VJMP || hasjumps(e))\n    luaK_exp2anyreg")

# An emergency collection could free a table that only a weak __newindex held, while it grew.
coir_edit(lvm.c "        luaH_finishset(L, h, key, slot, val);" [[
        sethvalue2s(L, L->top.p, h);
        L->top.p++;
        luaH_finishset(L, h, key, slot, val);
        L->top.p--;]])

include(${CMAKE_CURRENT_LIST_DIR}/fast.cmake)

foreach(file IN LISTS names headers)
    if(file IN_LIST public)
        coir_edit_save(${file} ${CMAKE_CURRENT_BINARY_DIR}/include/coir/lua)
    else()
        coir_edit_save(${file} ${CMAKE_CURRENT_BINARY_DIR}/src)
    endif()
endforeach()
list(TRANSFORM names PREPEND ${CMAKE_CURRENT_BINARY_DIR}/src/ OUTPUT_VARIABLE lua_sources)
