# Builds for 64-bit Windows on Linux, with MinGW. `./dev setup windows` gets all that this needs.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-win32)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-win32)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)

# A program then needs no DLL that Windows lacks.
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
set(CMAKE_EXE_LINKER_FLAGS_RELEASE_INIT -s)

# CTest runs the tests through it.
set(CMAKE_CROSSCOMPILING_EMULATOR wine)

# SDL must not take this system's libraries for Windows's.
set(ENV{PKG_CONFIG_LIBDIR} /usr/x86_64-w64-mingw32/lib/pkgconfig)
set(ENV{PKG_CONFIG_PATH} "")

# Part of MinGW's C library is linked into every program too.
configure_file(/usr/share/doc/mingw-w64-common/copyright ${CMAKE_BINARY_DIR}/licences/mingw-w64.txt COPYONLY)
set(COIR_TOOLCHAIN_LICENCES ${CMAKE_BINARY_DIR}/licences/mingw-w64.txt)
