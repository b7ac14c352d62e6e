/* Runs the program `coir` as a shell would. */
#include "support/support.h"

#include "text/bmfont_samples.h"

#include <SDL3/SDL.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The name says nothing true about any content that a test gives it. */
#define MADE SCRATCH "/pièce jointe.dat"
#define GLYPH "char id=65 x=0 y=0 width=1 height=1 xadvance=1\n"

#define run(...) run_arguments((const char *[]){COMMAND, __VA_ARGS__, NULL})

/* What the last run printed, with "\n" before each line and after the last. */
static char output[4096], errors[4096];

static void read_stream(const char *path, char *text, size_t room)
{
    char *loaded = SDL_LoadFile(path, NULL);
    assert_non_null(loaded);
    size_t size = 0;
    text[size++] = '\n';
    for (const char *at = loaded; *at != '\0' && size + 1 < room; at++) {
        if (at[0] != '\r' || at[1] != '\n') {
            text[size++] = *at;
        }
    }
    text[size] = '\0';
    SDL_free(loaded);
}

static int run_arguments(const char **arguments)
{
    SDL_IOStream *out = SDL_IOFromFile(SCRATCH "/output", "wb"), *err = SDL_IOFromFile(SCRATCH "/errors", "wb");
    SDL_PropertiesID options = SDL_CreateProperties();
    SDL_SetPointerProperty(options, SDL_PROP_PROCESS_CREATE_ARGS_POINTER, arguments);
    SDL_SetNumberProperty(options, SDL_PROP_PROCESS_CREATE_STDOUT_NUMBER, SDL_PROCESS_STDIO_REDIRECT);
    SDL_SetPointerProperty(options, SDL_PROP_PROCESS_CREATE_STDOUT_POINTER, out);
    SDL_SetNumberProperty(options, SDL_PROP_PROCESS_CREATE_STDERR_NUMBER, SDL_PROCESS_STDIO_REDIRECT);
    SDL_SetPointerProperty(options, SDL_PROP_PROCESS_CREATE_STDERR_POINTER, err);

    int status = -1;
    SDL_Process *process = SDL_CreateProcessWithProperties(options);
    assert_true(SDL_WaitProcess(process, true, &status));
    SDL_DestroyProcess(process);
    SDL_DestroyProperties(options);
    SDL_CloseIO(out);
    SDL_CloseIO(err);

    read_stream(SCRATCH "/output", output, sizeof output);
    read_stream(SCRATCH "/errors", errors, sizeof errors);
    return status;
}

static int inspect_bytes(const void *bytes, size_t size)
{
    assert_true(SDL_SaveFile(MADE, bytes, size));
    return run("inspect", MADE);
}

static int inspect_text(const char *text)
{
    return inspect_bytes(text, strlen(text));
}

/* Copies no more than `limit` bytes of a file, and inspects the copy. */
static int inspect_copy(const char *path, size_t limit)
{
    size_t size = 0;
    void *bytes = SDL_LoadFile(path, &size);
    assert_non_null(bytes);
    int status = inspect_bytes(bytes, SDL_min(size, limit));
    SDL_free(bytes);
    return status;
}

static void assert_has(const char *text, const char *words)
{
    if (!strstr(text, words)) {
        fail_msg("\"%s\" is not in:%s", words, text);
    }
}

/* `facts` has a space between one and the next. */
static void assert_facts(int status, const char *facts)
{
    assert_string_equal(errors, "\n");
    assert_int_equal(status, 0);
    for (const char *fact = facts; *fact != '\0'; fact += strspn(fact, " ")) {
        char line[128];
        int size = (int)strcspn(fact, " ");
        snprintf(line, sizeof line, "\n%.*s\n", size, fact);
        assert_has(output, line);
        fact += size;
    }
}

static void assert_refusal(int status, const char *path, const char *cause)
{
    assert_int_equal(status, 1);
    assert_string_equal(output, "\n");
    assert_has(errors, path);
    assert_has(errors, cause);
    assert_string_equal(strchr(errors + 1, '\n'), "\n");
}

static void help_and_version_go_to_standard_output(void **state)
{
    (void)state;
    assert_facts(run("--version"), "");
    assert_string_equal(output, "\ncoir " VERSION "\n");
    assert_facts(run("--help"), "");
    assert_has(output, "inspect FILE");
    assert_facts(run("inspect", "-h"), "");
    assert_has(output, "BMFont");
}

static void a_zip_gives_its_count_of_files(void **state)
{
    (void)state;
    assert_facts(run("inspect", TESTS "/resource/zips/stored.zip"), "kind=archive format=zip files=3");
    assert_refusal(inspect_copy(TESTS "/resource/zips/stored.zip", 900), MADE, "cut short");
}

static void a_wrong_call_gives_status_2(void **state)
{
    (void)state;
    static const struct {
        const char *arguments[3], *message;
    } cases[] = {
        {{NULL}, "no command was given"},
        {{"inpsect", "a"}, "there is no command \"inpsect\""},
        {{"--verbose"}, "there is no flag \"--verbose\""},
        {{"--version", "a"}, "takes no argument"},
        {{"inspect"}, "inspect needs a file"},
        {{"inspect", "--"}, "inspect needs a file"},
        {{"inspect", "--json", "a"}, "inspect has no flag \"--json\""},
        {{"inspect", "a", "b"}, "takes one file"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_int_equal(run(cases[i].arguments[0], cases[i].arguments[1], cases[i].arguments[2]), 2);
        assert_string_equal(output, "\n");
        assert_has(errors, cases[i].message);
    }
}

static void bitmap_fonts_are_known_by_content(void **state)
{
    (void)state;
    assert_facts(inspect_text(sample_text), "");
    assert_string_equal(output, "\nkind=font\nformat=bmfont-text\nface=Café Sans\nsize=20\nline_height=24\nbase=19\n"
                                "glyphs=3\nkernings=2\npages=2\npage_0=art/café 0.png\npage_1=art/café 1.png\n");
    assert_facts(inspect_text(sample_xml), "kind=font format=bmfont-xml glyphs=3 kernings=2");
    assert_facts(inspect_bytes(sample_binary, sizeof sample_binary), "kind=font format=bmfont-binary glyphs=3 pages=2");
}

static void outline_fonts_are_known_by_content(void **state)
{
    (void)state;
    assert_facts(inspect_copy(FONT, SIZE_MAX), "kind=font format=truetype faces=1 units_per_em=2048");
    assert_has(output, "\nface=DejaVu Sans\n");
    assert_refusal(inspect_copy(FONT, 1000), MADE, "cut short");
}

static void audio_is_known_by_content(void **state)
{
    (void)state;
    /* clang-format off */
    static const uint8_t silence[44 + 8000] = {
        'R', 'I', 'F', 'F', U32(8036), 'W', 'A', 'V', 'E',
        'f', 'm', 't', ' ', U32(16), U16(1), U16(2), U32(8000), U32(32000), U16(4), U16(16),
        'd', 'a', 't', 'a', U32(8000),
    };
    /* clang-format on */
    assert_facts(inspect_bytes(silence, sizeof silence),
                 "kind=audio format=wav channels=2 rate=8000 frames=2000 seconds=0.25");
    assert_refusal(inspect_bytes(silence, 30), MADE, "byte ");

    /* clang-format off */
    static const uint8_t looping[112 + 8000] = {
        'R', 'I', 'F', 'F', U32(8104), 'W', 'A', 'V', 'E',
        'f', 'm', 't', ' ', U32(16), U16(1), U16(2), U32(8000), U32(32000), U16(4), U16(16),
        's', 'm', 'p', 'l', U32(60), [72] = U32(1), [88] = U32(500), U32(1499),
        [104] = 'd', 'a', 't', 'a', U32(8000),
    };
    /* clang-format on */
    assert_facts(inspect_bytes(looping, sizeof looping),
                 "kind=audio format=wav channels=2 rate=8000 frames=2000 seconds=0.25 loop_start=500 loop_end=1500");
}

static void shaders_are_known_by_their_function(void **state)
{
    (void)state;
    assert_facts(inspect_text("vec4 shade (vec2 uv, vec4 color)\r\n{ return color; }"), "kind=shader format=glsl lines=2");
    assert_refusal(inspect_text("We sat in the shade"), MADE, "does not begin as any asset");
}

static void images_are_known_by_content(void **state)
{
    (void)state;
    assert_facts(inspect_copy(TESTS "/codec/pictures/rgba.png", SIZE_MAX),
                 "kind=image format=png width=19 height=13 opaque=0");
    assert_facts(inspect_copy(TESTS "/codec/pictures/baseline.jpg", SIZE_MAX), "format=jpeg width=19 height=13 opaque=1");
    assert_refusal(inspect_copy(TESTS "/codec/pictures/rgba.png", 60), MADE, "byte 60: the file is cut short");
}

static void particles_are_known_by_content(void **state)
{
    (void)state;
#define EFFECT "<plist><dict><key>maxParticles</key><real>50.0</real><key>particleLifespan</key><real>2</real>\n"
    assert_facts(inspect_text(EFFECT "<key>textureFileName</key><string>absent.png</string></dict></plist>"),
                 "kind=particles mode=gravity max_particles=50 rate=25 life=2 blend=normal texture=absent.png embedded=0");
    assert_refusal(inspect_text(EFFECT "<key>textureImageData</key><string>H4sIAAAA</string></dict></plist>"), MADE,
                   "line 2: textureImageData: the gzip data is cut short");
}

static void maps_and_their_parts_are_known_by_content(void **state)
{
    (void)state;
    assert_facts(inspect_text("<map width='2' height='1' tilewidth='8' tileheight='4'><tileset/><group offsetx='3'><layer>"
                              "<data encoding='csv'>0,1</data></layer></group><objectgroup><object/></objectgroup></map>"),
                 "kind=map format=tiled-xml width=2 tile_height=4 pixel_width=19 tile_layers=1 groups=1 tiles=1 objects=1");
    assert_facts(inspect_text("{\"tilewidth\":8,\"tileheight\":8,\"tilecount\":6,\"image\":\"/absent.png\"}"),
                 "kind=tileset format=tiled-json tiles=6 image_0=/absent.png");
    assert_facts(inspect_text("<template><object name='pit'><ellipse/></object></template>"),
                 "kind=template name=pit shape=ellipse");
    assert_refusal(
        inspect_text("<map width='1' height='1' tilewidth='8' tileheight='8'>\n<tileset source='absent.tsx'/></map>"), MADE,
        "absent.tsx");
}

static void saved_data_is_known_by_content(void **state)
{
    (void)state;
    assert_facts(inspect_copy(TESTS "/store/version-1.coir", SIZE_MAX),
                 "kind=save keys=5 key_0=map type_0=bytes value_0=00ff000d0a type_1=boolean value_1=true key_2=score "
                 "type_2=integer value_2=-9007199254740993 type_3=number value_3=0.1 key_4=名前 type_4=string value_4=Zoë");
    assert_refusal(inspect_copy(TESTS "/store/version-1.coir", 30), MADE, "checksum");
}

static void text_from_a_file_stays_on_its_line(void **state)
{
    (void)state;
    assert_facts(inspect_text("<font><info face='a&#10;glyphs=9&#13;\\&#x2028;&#x85;é'/><common lineHeight='9.5'/>"
                              "<page file='a'/><char id='1' x='0' y='0' width='1' height='1' xadvance='1'/></font>"),
                 "face=a\\x0aglyphs=9\\x0d\\\\\\xe2\\x80\\xa8\\xc2\\x85é glyphs=1 line_height=9.5");
    assert_facts(inspect_text("common lineHeight=9\npage file=\"\x1b[2J\xe9\xf7\xbf\xbf\xbf.png\"\n" GLYPH),
                 "page_0=\\x1b[2J\\xe9\\xf7\\xbf\\xbf\\xbf.png");
    assert_refusal(inspect_text("<font><common lineHeight='1&#10;2'/></font>"), MADE, "lineHeight is \"1\\x0a2\"");
}

static void a_file_that_cannot_be_read_gives_status_1(void **state)
{
    (void)state;
    assert_refusal(run("inspect", "--", "--help"), "--help", "cannot be opened");
    assert_refusal(run("inspect", SCRATCH), SCRATCH, "a folder");
    assert_refusal(inspect_text(""), MADE, "the file is empty");
    assert_refusal(inspect_text("Dear diary"), MADE, "byte 0: the file does not begin as any asset");
    assert_refusal(inspect_bytes("\xff\xfei\0n\0f\0o\0", 10), MADE, "UTF-16");
    assert_refusal(inspect_text("version https://git-lfs.github.com/spec/v1\n"), MADE, "Git LFS");
    assert_refusal(inspect_text("common lineHeight=9\nchar id=65 x=one"), MADE, "line 2: x is \"one\"");
    assert_refusal(inspect_bytes(sample_binary, CHARS_AT + 10), MADE, "byte 91: the file is cut short");
}

static void a_font_with_fewer_glyphs_than_it_declares_is_read_with_a_warning(void **state)
{
    (void)state;
    assert_int_equal(inspect_text("common lineHeight=9\npage file=a\nchars count=95\n" GLYPH), 0);
    assert_has(output, "\nglyphs=1\n");
    assert_has(errors, "declares 95 glyphs and holds 1");
}

/* Each row of expected.tsv is a path, a kind and facts, with tabs between. */
static void real_files_give_the_expected_facts(void **state)
{
    (void)state;
    const char *corpus = getenv("COIR_CORPUS");
    if (!corpus || corpus[0] == '\0') {
        print_message("COIR_CORPUS is not set, so no real files are tried.\n");
        skip();
    }
    char path[2048], row[1024];
    snprintf(path, sizeof path, "%s/expected.tsv", corpus);
    FILE *table = fopen(path, "r");
    assert_non_null(table);

    int checked = 0;
    while (fgets(row, sizeof row, table)) {
        char file[512], kind[32], facts[256], expected[320];
        assert_int_equal(sscanf(row, "%511[^\t]\t%31[^\t]\t%255[^\r\n]", file, kind, facts), 3);
        snprintf(path, sizeof path, "%s/%s", corpus, file);
        snprintf(expected, sizeof expected, "kind=%s %s", kind, facts);
        assert_facts(run("inspect", path), expected);
        checked++;
    }
    fclose(table);
    assert_true(checked > 0);
}

static int make_scratch(void **state)
{
    (void)state;
    return !SDL_CreateDirectory(SCRATCH);
}

static int quit(void **state)
{
    (void)state;
    SDL_Quit();
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(help_and_version_go_to_standard_output),
        cmocka_unit_test(a_wrong_call_gives_status_2),
        cmocka_unit_test(a_zip_gives_its_count_of_files),
        cmocka_unit_test(bitmap_fonts_are_known_by_content),
        cmocka_unit_test(outline_fonts_are_known_by_content),
        cmocka_unit_test(audio_is_known_by_content),
        cmocka_unit_test(shaders_are_known_by_their_function),
        cmocka_unit_test(images_are_known_by_content),
        cmocka_unit_test(particles_are_known_by_content),
        cmocka_unit_test(maps_and_their_parts_are_known_by_content),
        cmocka_unit_test(saved_data_is_known_by_content),
        cmocka_unit_test(text_from_a_file_stays_on_its_line),
        cmocka_unit_test(a_file_that_cannot_be_read_gives_status_1),
        cmocka_unit_test(a_font_with_fewer_glyphs_than_it_declares_is_read_with_a_warning),
        cmocka_unit_test(real_files_give_the_expected_facts),
    };
    return cmocka_run_group_tests(tests, make_scratch, quit);
}
