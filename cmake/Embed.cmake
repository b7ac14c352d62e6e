# A script that writes the file FROM as C source in TO: the array NAME, and its length as NAME_size.
file(READ ${FROM} bytes HEX)
string(REPEAT "." 64 line)
string(REGEX REPLACE "(${line})" "\\1\n" bytes "${bytes}")
string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${bytes}")
file(WRITE ${TO} "#include <stddef.h>
const unsigned char ${NAME}[] = {\n${bytes}\n};
const size_t ${NAME}_size = sizeof ${NAME};\n")
