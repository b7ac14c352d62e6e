#!/usr/bin/python3
"""Makes the pixel font, in BMFont's text format. Capitals are 7 pixels high, and tails go 2 below them."""
from paint import ASSETS, Picture, strip

ROWS = {
    "ABCDEFGHIJKLM": """
        .WWW. WWWW. .WWW. WWWW. WWWW WWWW .WWW. W...W WWW ...W W...W W... W.....W
        W...W W...W W...W W...W W... W... W...W W...W .W. ...W W..W. W... WW...WW
        W...W W...W W.... W...W W... W... W.... W...W .W. ...W W.W.. W... W.W.W.W
        WWWWW WWWW. W.... W...W WWW. WWW. W..WW WWWWW .W. ...W WW... W... W..W..W
        W...W W...W W.... W...W W... W... W...W W...W .W. ...W W.W.. W... W.....W
        W...W W...W W...W W...W W... W... W...W W...W .W. W..W W..W. W... W.....W
        W...W WWWW. .WWW. WWWW. WWWW W... .WWW. W...W WWW .WW. W...W WWWW W.....W""",
    "NOPQRSTUVWXYZ": """
        W...W .WWW. WWWW. .WWW. WWWW. .WWW. WWWWW W...W W...W W.....W W...W W...W WWWWW
        WW..W W...W W...W W...W W...W W...W ..W.. W...W W...W W.....W W...W W...W ....W
        W.W.W W...W W...W W...W W...W W.... ..W.. W...W W...W W..W..W .W.W. .W.W. ...W.
        W.W.W W...W WWWW. W...W WWWW. .WWW. ..W.. W...W W...W W..W..W ..W.. ..W.. ..W..
        W..WW W...W W.... W...W W..W. ....W ..W.. W...W .W.W. W..W..W .W.W. ..W.. .W...
        W...W W...W W.... W..W. W...W W...W ..W.. W...W .W.W. W..W..W W...W ..W.. W....
        W...W .WWW. W.... .WW.W W...W .WWW. ..W.. .WWW. ..W.. .WW.WW. W...W ..W.. WWWWW""",
    "abcdefghijklm": """
        .... W... ... ...W .... .WW .... W... W .W W... W. .......
        .... W... ... ...W .... W.. .... W... . .. W... W. .......
        .WW. WWW. .WW .WWW .WW. WWW .WWW WWW. W .W W..W W. WWW.WW.
        ...W W..W W.. W..W W..W W.. W..W W..W W .W W.W. W. W..W..W
        .WWW W..W W.. W..W WWWW W.. W..W W..W W .W WW.. W. W..W..W
        W..W W..W W.. W..W W... W.. W..W W..W W .W W.W. W. W..W..W
        .WWW WWW. .WW .WWW .WWW W.. .WWW W..W W .W W..W .W W..W..W
        .... .... ... .... .... ... ...W .... . .W .... .. .......
        .... .... ... .... .... ... .WW. .... . W. .... .. .......""",
    "nopqrstuvwxyz": """
        .... .... .... .... ... .... ... .... ..... ..... ..... .... ....
        .... .... .... .... ... .... W.. .... ..... ..... ..... .... ....
        WWW. .WW. WWW. .WWW W.W .WWW WWW W..W W...W W...W W...W W..W WWWW
        W..W W..W W..W W..W WW. W... W.. W..W W...W W...W .W.W. W..W ...W
        W..W W..W W..W W..W W.. .WW. W.. W..W .W.W. W.W.W ..W.. W..W .WW.
        W..W W..W W..W W..W W.. ...W W.. W..W .W.W. W.W.W .W.W. W..W W...
        W..W .WW. WWW. .WWW W.. WWW. .WW .WWW ..W.. .W.W. W...W .WWW WWWW
        .... .... W... ...W ... .... ... .... ..... ..... ..... ...W ....
        .... .... W... ...W ... .... ... .... ..... ..... ..... .WW. ....""",
    "0123456789#$%&@": """
        .WW. ..W. .WW. WWW. ...W WWWW .WW. WWWW .WW. .WW. .W.W. ..W.. WW..W .WW.. .WWWW.
        W..W .WW. W..W ...W ..WW W... W... ...W W..W W..W .W.W. .WWWW WW..W W..W. W....W
        W..W ..W. ...W ...W .W.W WWW. WWW. ...W W..W W..W WWWWW W.W.. ...W. W.W.. W.WW.W
        W..W ..W. ..W. .WW. W..W ...W W..W ..W. .WW. W..W .W.W. .WWW. ..W.. .W... W.WW.W
        W..W ..W. .W.. ...W WWWW ...W W..W ..W. W..W .WWW WWWWW ..W.W .W... W.W.W W.WWW.
        W..W ..W. W... ...W ...W W..W W..W .W.. W..W ...W .W.W. WWWW. W..WW W..W. W.....
        .WW. .WWW WWWW WWW. ...W .WW. .WW. .W.. .WW. .WW. .W.W. ..W.. W..WW .WW.W .WWW..""",
    "!\"'()*+,-./:;<=>?[\\]^_`{|}~": """
        W W.W W .W W. ... ..... .. ... . ..W . .. ... .... ... .WW. WW W.. WW .W. .... W. ..W W W.. .....
        W W.W W W. .W W.W ..W.. .. ... . ..W . .. ..W .... W.. W..W W. W.. .W W.W .... .W .W. W .W. .....
        W ... . W. .W .W. ..W.. .. ... . .W. W .W .W. WWWW .W. ...W W. .W. .W ... .... .. .W. W .W. .W...
        W ... . W. .W W.W WWWWW .. ... . .W. . .. W.. .... ..W ..W. W. .W. .W ... .... .. W.. W ..W W.W.W
        W ... . W. .W ... ..W.. .. WWW . .W. . .. .W. WWWW .W. .W.. W. .W. .W ... .... .. .W. W .W. ...W.
        . ... . W. .W ... ..W.. .. ... . W.. . .. ..W .... W.. .... W. ..W .W ... .... .. .W. W .W. .....
        W ... . W. .W ... ..... .W ... W W.. W .W ... .... ... .W.. W. ..W .W ... .... .. ..W W W.. .....
        . ... . .W W. ... ..... W. ... . ... . W. ... .... ... .... WW ... WW ... WWWW .. ... W ... .....""",
    "¡¿×…’‘“”«»—←→↑↓·": """
        . .... ..... ..... .W W. W..W. .W..W ..... ..... ...... ....... ....... ..W.. ..W.. .
        . .... ..... ..... W. .W .W..W W..W. ..... ..... ...... ..W.... ....W.. .WWW. ..W.. .
        W ..W. W...W ..... .. .. ..... ..... ..... ..... ...... .W..... .....W. W.W.W ..W.. .
        . .... .W.W. ..... .. .. ..... ..... .W..W W..W. ...... WWWWWWW WWWWWWW ..W.. ..W.. W
        W ..W. ..W.. ..... .. .. ..... ..... W..W. .W..W WWWWWW .W..... .....W. ..W.. W.W.W .
        W .W.. .W.W. ..... .. .. ..... ..... .W..W W..W. ...... ..W.... ....W.. ..W.. .WWW. .
        W W... W...W W.W.W .. .. ..... ..... ..... ..... ...... ....... ....... ..W.. ..W.. .
        W W..W ..... ..... .. .. ..... ..... ..... ..... ...... ....... ....... ..... ..... .
        W .WW. ..... ..... .. .. ..... ..... ..... ..... ...... ....... ....... ..... ..... .""",
}
ACUTE, DOTS, TILDE, SMALL_TILDE = strip("""
    .W .... .WW.W .W.W
    W. W..W W..W. W.W.
""")
ACCENTED = ((ACUTE, "áéíóúÁÉÍÓÚ", "aeiouAEIOU"), (DOTS, "üÜ", "uU"), (TILDE, "Ñ", "N"), (SMALL_TILDE, "ñ", "n"))
TOP = 2  # the rows above a capital, for its accent
CELL = 14


def glyphs() -> dict[str, Picture]:
    result = {" ": Picture(2, 11)}
    for letters, text in ROWS.items():
        for letter, shape in zip(letters, strip(text), strict=True):
            result[letter] = Picture(shape.width, 11).put(shape, 0, TOP)
    for accent, letters, bases in ACCENTED:
        for letter, base in zip(letters, bases):
            shape = result[base]
            glyph = Picture(max(shape.width, 2), 11).put(shape.crop(0, 4, 8, 7), 0, 4)
            if base.isupper():  # loses a row, to leave a gap under the accent
                glyph.image.paste(shape.crop(0, TOP, 8, 3 if base == "N" else 1).image, (0, TOP + 1))
            result[letter] = glyph.put(accent, (glyph.width - accent.width + 1) // 2, base.islower())
    return result


def main() -> None:
    letters = sorted(glyphs().items())
    page, records = Picture(160, CELL * -(-len(letters) // 16)), []
    for i, (letter, glyph) in enumerate(letters):
        x, y = i % 16 * 10 + 1, i // 16 * CELL + 1
        shadow = glyph.recolored("W", "k")
        page.put(shadow, x, y + 1).put(shadow, x + 1, y + 1).put(glyph, x, y)
        records.append(f"char id={ord(letter)} x={x} y={y} width={glyph.width + 1} height=12 xoffset=0 yoffset=-1 "
                       f"xadvance={glyph.width + 1} page=0 chnl=15")
    page.save("font.png")
    header = ['info face="Lantern" size=8 unicode=1 smooth=0',
              f"common lineHeight=11 base=8 scaleW={page.width} scaleH={page.height} pages=1",
              'page id=0 file="font.png"', f"chars count={len(records)}"]
    (ASSETS / "font.fnt").write_text("\n".join(header + records) + "\n")


if __name__ == "__main__":
    main()
