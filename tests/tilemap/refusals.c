/* Files that are damaged, or made to do harm. */
#include "rig.h"

#include <stdio.h>
#include <string.h>

typedef struct refusal {
    const char *text;
    coir_error code;
    const char *words;
} refusal;

static void assert_refused(const fixture *game, const refusal *cases, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        assert_false(try_map(game, "%s", cases[i].text).id);
        assert_error(cases[i].code, cases[i].words);
    }
}

#define PACKED(compression, text) "<layer><data encoding='base64' compression='" compression "'>" text "</data></layer>"

static void malformed_file_is_refused_with_its_line(void **state)
{
    static const refusal cases[] = {
        {"", COIR_ERROR_FORMAT, "empty"},
        {"<map>\n<layer>", COIR_ERROR_FORMAT, "line 2"},
        {"{'layers':[\n", COIR_ERROR_FORMAT, "line"},
        {"<tileset/>", COIR_ERROR_FORMAT, "this is a tileset, and not a map"},
        {"{'frames':{}}", COIR_ERROR_FORMAT, "not a map"},
        {"<map width='1' height='1'/>", COIR_ERROR_FORMAT, "tilewidth"},
        {MAP(-1, 1, ""), COIR_ERROR_FORMAT, "width is \"-1\""},
        {MAP_WITH("orientation='oblique'", 1, 1, ""), COIR_ERROR_UNSUPPORTED, "the orientation \"oblique\""},
        {MAP(1, 1, "<group opacity='nan'/>"), COIR_ERROR_FORMAT, "line 2: opacity is \"nan\""},
        {MAP(1, 1, "<group tintcolor='red'/>"), COIR_ERROR_FORMAT, "not a colour"},
        {MAP(1, 1, PROPERTIES("<property name='hp' type='int' value='lots'/>")), COIR_ERROR_FORMAT, "\"hp\" is \"lots\""},
        {MAP(1, 1, OBJECTS("<object><polygon points='0,0 1'/></object>")), COIR_ERROR_FORMAT, "not pairs"},
        {MAP(1, 1, "<tileset><image source='sheet.png'/></tileset>"), COIR_ERROR_FORMAT, "no tilewidth"},
    };
    assert_refused(*state, cases, COUNT(cases));
}

static void cells_must_be_as_many_as_are_declared(void **state)
{
    static const refusal cases[] = {
        {MAP(2, 1, SHEET LAYER("1,2,3")), COIR_ERROR_FORMAT, "line 3: the data is longer than the 2 cells"},
        {MAP(2, 1, SHEET LAYER("1")), COIR_ERROR_FORMAT, "ends after 1 of the 2 cells"},
        {MAP(2, 1, SHEET LAYER("1,x")), COIR_ERROR_FORMAT, "the cell (1, 0) is \"x\""},
        {MAP(2, 1, SHEET LAYER("1,2.5")), COIR_ERROR_FORMAT, "the cell (1, 0) is \"2.5\""},
        {MAP(2, 1, SHEET LAYER("1,4294967296")), COIR_ERROR_FORMAT, "not a tile"},
        {MAP(1, 1, LAYER("1")), COIR_ERROR_FORMAT, "no tileset has the tile 1"},
        {MAP(1, 1, "<layer/>"), COIR_ERROR_FORMAT, "no data"},
        {MAP(1, 1, SHEET "<layer><data><tile/><tile/></data></layer>"), COIR_ERROR_FORMAT, "longer"},
        {JSON_MAP(1, 1, "", "{'type':'tilelayer','data':[1,1]}"), COIR_ERROR_FORMAT, "longer"},
        {JSON_MAP(1, 1, "", "{'type':'tilelayer','data':['1']}"), COIR_ERROR_FORMAT, "whole numbers"},
        {MAP(1, 1, SHEET PACKED("", "AQAAAAEAAAA=")), COIR_ERROR_FORMAT, "8 bytes"},
        {MAP(1, 1, SHEET PACKED("", "A*AA")), COIR_ERROR_FORMAT, "base64"},
        {MAP(1, 1, SHEET PACKED("lzma", "AAAA")), COIR_ERROR_UNSUPPORTED, "the compression \"lzma\""},

        /* This unpacks to 4 MiB. */
        {MAP(1, 1,
             SHEET PACKED("zstd", "KLUv/aAAAEAATAAACAABAPz/"
                                  "ORACAgAQAAIAEAACABAAAgAQAAIAEAACABAAAgAQAAIAEAACABAAAgAQAAIAEAACABAAAgAQAAIAEAACABAAAgAQ"
                                  "AAIAEAACABAAAgAQAAIAEAACABAAAgAQAAIAEAACABAAAgAQAAIAEAACABAAAgAQAAIAEAACABAAAwAQAA==")),
         COIR_ERROR_FORMAT, "line 3"},
    };
    assert_refused(*state, cases, COUNT(cases));
}

static void huge_size_is_refused_before_it_costs_memory(void **state)
{
    static const refusal cases[] = {
        {MAP(2000000000, 2000000000, ""), COIR_ERROR_LIMIT, "2000000000 x 2000000000 cells"},
        {MAP(8193, 8192, ""), COIR_ERROR_LIMIT, "the limit is 67108864"},
        {MAP(8192, 8192, SHEET LAYER("1")), COIR_ERROR_FORMAT, "ends after 1 of"},
        {MAP(1, 1, SHEET LAYER_WITH("width='60000' height='60000'", "1")), COIR_ERROR_LIMIT, "cells in a layer"},
        {MAP_WITH("infinite='1'", 1, 1, SHEET LAYER("<chunk width='60000' height='60000'>1</chunk>")), COIR_ERROR_LIMIT,
         "cells in a layer"},
        {MAP_WITH("infinite='1'", 1, 1, SHEET LAYER("<chunk x='536870912'>1</chunk>")), COIR_ERROR_LIMIT, "cells past"},
        {"<map width='1' height='1' tilewidth='100000' tileheight='8'/>", COIR_ERROR_FORMAT, "from 1 to 65536"},
    };
    assert_refused(*state, cases, COUNT(cases));
}

static const char *nest(const char *open, const char *close, int depth)
{
    static char text[1 << 17];
    char *end = text;
    for (int i = 0; i < 2 * depth; i++) {
        end += sprintf(end, "%s", i < depth ? open : close);
    }
    return text;
}

static void groups_nest_fifty_deep_and_not_thousands(void **state)
{
    static const char json_group[] = "{'type':'group','layers':[";
    assert_int_equal(coir_map_describe(load_map(*state, MAP(1, 1, "%s"), nest("<group>", "</group>", 50))).layer_count, 50);
    assert_int_equal(coir_map_describe(load_map(*state, JSON_MAP(1, 1, "", "%s"), nest(json_group, "]}", 50))).layer_count,
                     50);
    assert_false(try_map(*state, MAP(1, 1, "%s"), nest("<group>", "</group>", 4000)).id);
    assert_error(COIR_ERROR_LIMIT, "deep");
    assert_false(try_map(*state, JSON_MAP(1, 1, "", "%s"), nest(json_group, "]}", 4000)).id);
    assert_error(COIR_ERROR_LIMIT, "deep");
}

static void files_cannot_include_themselves_or_each_other(void **state)
{
    const fixture *game = *state;
    put_text(game->director, "own.tmx", MAP(1, 1, "<tileset source='./own.tmx'/>"));
    assert_false(coir_map_load(game->director, "own.tmx").id);
    assert_error(COIR_ERROR_FORMAT, "own.tmx: line 2: the file includes itself");

    put_text(game->director, "own.tsx", "<tileset source='own.tsx'/>");
    put_text(game->director, "own.tx", "<template><object template='own.tx'/></template>");
    static const refusal cases[] = {
        {MAP(1, 1, "<tileset source='own.tsx'/>"), COIR_ERROR_FORMAT, "own.tsx: line 1: a tileset's file cannot include"},
        {MAP(1, 1, OBJECTS("<object template='own.tx'/>")), COIR_ERROR_FORMAT, "own.tx: line 1: a template cannot include"},
        {MAP(1, 1, "<tileset source='own.tmx'/>"), COIR_ERROR_FORMAT, "own.tmx is not a tileset"},
    };
    assert_refused(game, cases, COUNT(cases));

    /* A tile's shape may come from a template that shows the tile, and that goes no further. */
    put_text(game->director, "round.tsx",
             "<tileset><tile id='0'><objectgroup><object template='round.tx'/></objectgroup></tile></tileset>");
    put_text(game->director, "round.tx", "<template><tileset source='round.tsx'/><object gid='1'/></template>");
    assert_int_equal(coir_map_describe(load_map(game, MAP(1, 1, OBJECTS("<object template='round.tx'/>")))).tileset_count,
                     1);
}

static void one_file_named_again_and_again_counts_each_time(void **state)
{
    const fixture *game = *state;
    static char tileset[1 << 17];
    snprintf(tileset, sizeof tileset, "<tileset>%.100000s</tileset>", nest("<a/>", "", 20000));
    put_text(game->director, "long.tsx", tileset);
    assert_false(try_map(game, MAP(1, 1, "%s"), nest("<tileset source='long.tsx'/>", "", 4000)).id);
    assert_error(COIR_ERROR_LIMIT, "in its tilesets and templates");
}

static void missing_file_is_named(void **state)
{
    static const refusal cases[] = {
        {MAP(1, 1, "<tileset source='lost.tsx'/>"), COIR_ERROR_FILE, "line 2: lost.tsx"},
        {MAP(1, 1, OBJECTS("<object template='lost.tx'/>")), COIR_ERROR_FILE, "lost.tx"},
        {MAP(1, 1, "<imagelayer><image source='lost.png'/></imagelayer>"), COIR_ERROR_FILE, "lost.png"},
    };
    assert_refused(*state, cases, COUNT(cases));
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        map_test(malformed_file_is_refused_with_its_line),
        map_test(cells_must_be_as_many_as_are_declared),
        map_test(huge_size_is_refused_before_it_costs_memory),
        map_test(groups_nest_fifty_deep_and_not_thousands),
        map_test(files_cannot_include_themselves_or_each_other),
        map_test(one_file_named_again_and_again_counts_each_time),
        map_test(missing_file_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
