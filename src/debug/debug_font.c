#include "debug/debug_font.h"

#include <math.h>
#include <stddef.h>

/* A glyph is strokes, with a space between them. A stroke is a line through points, and a point is two digits: x from 0
 * to 4, and y from 0 to 8. Capitals start at y = 0, small letters at 2, and the baseline is at 6. */
/* clang-format off */
static const char *const strokes['~' + 1] = {
    [' '] = "",                            ['!'] = "0004 06",                     ['"'] = "0001 2021",
    ['#'] = "1016 3036 0242 0444",         ['$'] = "4111021333443505 2026",       ['%'] = "0541 0010110100 3545463635",
    ['&'] = "4602011021220405162644",      ['\''] = "0001",                       ['('] = "20020426",
    [')'] = "00222406",                    ['*'] = "2125 0244 0442",              ['+'] = "2125 0343",
    [','] = "151607",                      ['-'] = "0333",                        ['.'] = "0515160605",
    ['/'] = "0630",                        ['0'] = "103041453616050110",          ['1'] = "112026 1636",
    ['2'] = "01103041420646",              ['3'] = "01103041423323 334445361605", ['4'] = "36300444",
    ['5'] = "400002324345361605",          ['6'] = "30200205163645443303",        ['7'] = "00404116",
    ['8'] = "13020110304142331304051636454433", ['9'] = "43130201103041442616",        [':'] = "02 06",
    [';'] = "12 151607",                   ['<'] = "310335",                      ['='] = "0242 0444",
    ['>'] = "013305",                      ['?'] = "01103041422324 26",           ['@'] = "4616050110304144242242",
    ['A'] = "0602204246 0444",             ['B'] = "00063645443303 0030414233",   ['C'] = "4130100105163645",
    ['D'] = "00062644422000",              ['E'] = "40000646 0333",               ['F'] = "400006 0333",
    ['G'] = "41301001051636454323",        ['H'] = "0006 4046 0343",              ['I'] = "0020 1016 0626",
    ['J'] = "3035261605",                  ['K'] = "0006 401346 0313",            ['L'] = "000646",
    ['M'] = "0600234046",                  ['N'] = "06004640",                    ['O'] = "103041453616050110",
    ['P'] = "06003041423303",              ['Q'] = "103041453616050110 2447",     ['R'] = "06003041423303 2346",
    ['S'] = "413010010213334445361605",    ['T'] = "0040 2026",                   ['U'] = "000516364540",
    ['V'] = "002640",                      ['W'] = "0006234640",                  ['X'] = "0046 4006",
    ['Y'] = "002340 2326",                 ['Z'] = "00400646",                    ['['] = "20000727",
    ['\\'] = "0036",                       [']'] = "00202707",                    ['^'] = "022042",
    ['_'] = "0747",                        ['`'] = "0011",                        ['a'] = "12324346 4414051646",
    ['b'] = "00063645433202",              ['c'] = "421203051646",                ['d'] = "40461605031242",
    ['e'] = "044443321203051636",          ['f'] = "30201116 0232",               ['g'] = "461605031242473818",
    ['h'] = "0006 02324346",               ['i'] = "00 0206",                     ['j'] = "20 22271808",
    ['k'] = "0006 321436 0414",            ['l'] = "000516",                      ['m'] = "0602324346 2226",
    ['n'] = "0602324346",                  ['o'] = "123243453616050312",          ['p'] = "08023243453606",
    ['q'] = "48421203051646",              ['r'] = "0206 042232",                 ['s'] = "4212031434453606",
    ['t'] = "10152636 0232",               ['u'] = "0205164642",                  ['v'] = "022642",
    ['w'] = "02051624364542",              ['x'] = "0246 4206",                   ['y'] = "02051646 42473818",
    ['z'] = "02420646",                    ['{'] = "20111203141627",              ['|'] = "0007",
    ['}'] = "00111223141607",              ['~'] = "03123443",
};
/* clang-format on */

/* A unit is a tenth of the em. Rounding to whole pixels keeps level and upright strokes sharp. */
static int to_pixels(int units, int size)
{
    return (units * size + 5) / 10;
}

static int stroke_width(int size)
{
    return size < 18 ? 1 : (size + 5) / 11;
}

int coir_debug_font_cell(int size)
{
    return to_pixels(8, size) + stroke_width(size);
}

int coir_debug_font_baseline(int size)
{
    return to_pixels(6, size) + stroke_width(size);
}

static coir_vec2 point_at(const char *digits, int size)
{
    float half = (float)stroke_width(size) / 2;
    return (coir_vec2){(float)to_pixels(digits[0] - '0', size) + half, (float)to_pixels(digits[1] - '0', size) + half};
}

static float distance_to_line(coir_vec2 point, coir_vec2 from, coir_vec2 to)
{
    coir_vec2 line = {to.x - from.x, to.y - from.y}, offset = {point.x - from.x, point.y - from.y};
    float along = (offset.x * line.x + offset.y * line.y) / fmaxf(line.x * line.x + line.y * line.y, 1);
    along = fminf(fmaxf(along, 0), 1);
    return hypotf(offset.x - along * line.x, offset.y - along * line.y);
}

static float distance_to_strokes(const char *text, int size, coir_vec2 point)
{
    float nearest = INFINITY;
    while (*text != '\0') {
        bool last = text[2] == '\0' || text[2] == ' ';
        nearest = fminf(nearest, distance_to_line(point, point_at(text, size), point_at(last ? text : text + 2, size)));
        text += text[2] == ' ' ? 3 : 2;
    }
    return nearest;
}

int coir_debug_font_draw(int glyph, int size, coir_bitmap *sheet, int left, int top)
{
    const char *text = strokes[COIR_DEBUG_FONT_FIRST + glyph];
    int cell = coir_debug_font_cell(size), width = 0;
    for (int y = 0; y < cell; y++) {
        for (int x = 0; x < cell; x++) {
            float distance = distance_to_strokes(text, size, (coir_vec2){(float)x + 0.5F, (float)y + 0.5F});
            float coverage = fminf(fmaxf((float)stroke_width(size) / 2 + 0.5F - distance, 0), 1);
            sheet->pixels[(ptrdiff_t)(top + y) * sheet->width + left + x] =
                (coir_color){255, 255, 255, (uint8_t)(coverage * 255 + 0.5F)};
            width = coverage > 0.5F && x >= width ? x + 1 : width;
        }
    }
    return width > 0 ? width + (size * 3 + 4) / 20 : to_pixels(3, size);
}
