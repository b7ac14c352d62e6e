# The edits for the fast paths of fast.h. lua.cmake includes this.

# ---- The type of a vec2 ----

coir_edit(lua.h "#define LUA_NUMTYPES\t\t9" "#define LUA_TVEC2\t\t9\n\n#define LUA_NUMTYPES\t\t10")
coir_edit(lobject.h "  lua_Number n;    /* float numbers */" "  lua_Number n;\n  float parts[2];")
coir_edit(lobject.h "#define LUA_VTHREAD" [[
#define LUA_VVEC2 makevariant(LUA_TVEC2, 0)
#define ttisvec2(o) checktag((o), LUA_VVEC2)
#define same_vec2(a,b) ((a).parts[0] == (b).parts[0] && (a).parts[1] == (b).parts[1])
#define LUA_VTHREAD]])
coir_edit(ltm.c "udatatypename, \"thread\"," "udatatypename, \"thread\", udatatypename,")
coir_edit(ltm.c "const TValue *o) {\n  Table *mt;\n  if ((ttistable(o)"
    "const TValue *o) {\n  Table *mt;\n  if ((ttisvec2(o) && (mt = G(L)->mt[LUA_TVEC2]) != NULL) || (ttistable(o)")
coir_edit(lvm.c "    case LUA_VLCF: return fvalue(t1)" "    case LUA_VVEC2: return same_vec2(val_(t1), val_(t2));\n    case LUA_VLCF: return fvalue(t1)")

# As a key it goes by its value, as a number does. Adding zero takes the sign from a zero.
coir_edit(ltable.c "    case LUA_VFALSE:\n      return hashboolean(t, 0);" [[
    case LUA_VVEC2: {
      Value sum = {.parts = {val_(key).parts[0] + 0.0f, val_(key).parts[1] + 0.0f}};
      return hashmod(t, cast_uint(l_castS2U(sum.i) % 4294967291u));
    }
    case LUA_VFALSE:
      return hashboolean(t, 0);]])
coir_edit(ltable.c "    case LUA_VLCF:\n      return fvalue(k1)"
    "    case LUA_VVEC2:\n      return same_vec2(val_(k1), keyval(n2));\n    case LUA_VLCF:\n      return fvalue(k1)")
coir_edit(ltable.c "  else if (ttisfloat(key)) {" [[
  else if (l_unlikely(ttisvec2(key) && !same_vec2(val_(key), val_(key))))
    luaG_runerror(L, "table index is NaN");
  else if (ttisfloat(key)) {]])

# ---- The interpreter ----

coir_edit(lstate.h "  struct lua_State *running;" "  struct lua_State *running;\n  const struct coir_lua_fast_property *fast_properties;")
coir_edit(lstate.c "  g->running = NULL;" "  g->running = NULL;\n  g->fast_properties = NULL;")
coir_edit(lvm.c "#include \"lvm.h\"" "#include \"lvm.h\"\n#include \"fast_paths.h\"")
coir_edit(lvm.c "  const TValue *tm;  /* metamethod */\n  for (loop"
    "  const TValue *tm;\n  if (slot == NULL && fast_get(L, t, key, val)) return;\n  for (loop")
coir_edit(lvm.c "  for (loop = 0; loop < MAXTAGLOOP; loop++) {\n    const TValue *tm;"
    "  if (slot == NULL && fast_set(L, t, key, val)) return;\n  for (loop = 0; loop < MAXTAGLOOP; loop++) {\n    const TValue *tm;")
coir_edit(lvm.c "        Protect(luaT_trybinTM(L, s2v(ra), rb, result, tm));"
    "        if (!vec2_arithmetic(s2v(ra), rb, result, tm)) Protect(luaT_trybinTM(L, s2v(ra), rb, result, tm));")
coir_edit(lvm.c "        Protect(luaT_trybinassocTM(L, s2v(ra), imm, flip, result, tm));" [[
        if (!vec2_arithmetic(flip ? imm : s2v(ra), flip ? s2v(ra) : imm, result, tm))
          Protect(luaT_trybinassocTM(L, s2v(ra), imm, flip, result, tm));]])

coir_edit(lbaselib.c "static int ipairsaux" "int ipairsaux")
coir_edit(lbaselib.c ipairsaux coir_lua_ipairs_step)
coir_edit(lvm.c "        /* push function, state, and control variable */" [[
        if (fast_ipairs(L, ra, GETARG_C(i))) {
          i = *(pc++);
          goto l_tforloop;
        }]])
