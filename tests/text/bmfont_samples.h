/* One small font in each of BMFont's forms, with its pages and glyphs out of order. */
#pragma once

#include <stdint.h>

static const char sample_text[] =
    "info face=\"Café Sans\" size=-20 bold=0 italic=0 charset=\"\" unicode=1 padding=1,2,3,4 spacing=1,1\n"
    "common lineHeight=24 base=19 scaleW=256 scaleH=128 pages=2 packed=1 alphaChnl=1 redChnl=2 greenChnl=3 blueChnl=4\n"
    "page id=1 file=\"art\\café 1.png\"\n"
    "page id=0 file=\"art\\café 0.png\"\n"
    "chars count=3\n"
    "char id=128512 x=30 y=40 width=21 height=22 xoffset=0  yoffset=1 xadvance=23 page=1 chnl=4\n"
    "char id=-1     x=60 y=0  width=5  height=6  xoffset=0  yoffset=0 xadvance=7  page=0 chnl=15\n"
    "char id=65     x=1  y=2  width=13 height=14 xoffset=-1 yoffset=5 xadvance=12 page=0 chnl=0\n"
    "kernings count=2\n"
    "kerning first=128512 second=65 amount=3\n"
    "kerning first=65 second=128512 amount=-2\n";

static const char sample_xml[] =
    "<?xml version=\"1.0\"?>\n"
    "<font>\n"
    "<info face=\"Caf&#233; Sans\" size=\"-20\" padding=\"1,2,3,4\"/>\n"
    "<common lineHeight='24' base='19' scaleW='256' scaleH='128' pages='2' packed='1'\n"
    "        alphaChnl='1' redChnl='2' greenChnl='3' blueChnl='4'/>\n"
    "<pages><page id='1' file='art\\café 1.png'/><page id='0' file='art\\café 0.png'/></pages>\n"
    "<chars count='3'>\n"
    "<char id='128512' x='30' y='40' width='21' height='22' xoffset='0' yoffset='1' xadvance='23' page='1' chnl='4'/>\n"
    "<char id='-1' x='60' y='0' width='5' height='6' xoffset='0' yoffset='0' xadvance='7' page='0' chnl='15'/>\n"
    "<char id='65' x='1' y='2' width='13' height='14' xoffset='-1' yoffset='5' xadvance='12' page='0' chnl='0'/>\n"
    "</chars>\n"
    "<kernings count='2'>\n"
    "<kerning first='128512' second='65' amount='3'/>\n"
    "<kerning first='65' second='128512' amount='-2'/>\n"
    "</kernings>\n"
    "</font>";

#define U16(value) (uint8_t)((unsigned)(value)&0xff), (uint8_t)((unsigned)(value) >> 8 & 0xff)
#define U32(value) U16(value), U16((unsigned)(value) >> 16)
#define CAFE 'a', 'f', 0xc3, 0xa9, ' '

/* Where each block of the binary sample starts. */
enum {
    INFO_AT = 4,
    COMMON_AT = 34,
    PAGES_AT = 54,
    CHARS_AT = 91,
    KERNINGS_AT = 156,
};

/* clang-format off */
static const uint8_t sample_binary[] = {
    'B', 'M', 'F', 3,
    1, U32(25), U16(-20), 0x40, 0, U16(100), 1, 1, 2, 3, 4, 1, 1, 0, 'C', CAFE, 'S', 'a', 'n', 's', 0,
    2, U32(15), U16(24), U16(19), U16(256), U16(128), U16(2), 1, 1, 2, 3, 4,
    3, U32(32), 'a', 'r', 't', '\\', 'c', CAFE, '0', '.', 'p', 'n', 'g', 0,
                'a', 'r', 't', '\\', 'c', CAFE, '1', '.', 'p', 'n', 'g', 0,
    4, U32(60), U32(128512), U16(30), U16(40), U16(21), U16(22), U16(0), U16(1), U16(23), 1, 4,
                U32(-1), U16(60), U16(0), U16(5), U16(6), U16(0), U16(0), U16(7), 0, 15,
                U32(65), U16(1), U16(2), U16(13), U16(14), U16(-1), U16(5), U16(12), 0, 0,
    5, U32(20), U32(128512), U32(65), U16(3),
                U32(65), U32(128512), U16(-2),
};
/* clang-format on */
