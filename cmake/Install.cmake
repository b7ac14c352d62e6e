# Installs the libraries and headers, their pkg-config files, a CMake package and the licences.
include(CMakePackageConfigHelpers)

# The same on every system, so that PREFIX/lib/pkgconfig is always right. A packager may change it.
set(CMAKE_INSTALL_LIBDIR lib CACHE STRING "Where libraries go, under the prefix")
set(lib ${CMAKE_INSTALL_LIBDIR})
set(licences share/licenses/coir)
set(generated ${PROJECT_BINARY_DIR}/package)

# Installs NAME.pc. Its prefix is filled in last, since `cmake --install --prefix` may change it.
function(coir_install_pc name description)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "REQUIRES;LIBS")
    get_target_property(type ${name} TYPE)
    if(type STREQUAL "INTERFACE_LIBRARY")
        list(PREPEND arg_LIBS -lcoir)
    else()
        list(PREPEND arg_LIBS -l${name})
    endif()
    list(JOIN arg_REQUIRES ", " requires)
    list(JOIN arg_LIBS " " libs)
    list(JOIN coir_exact_flags " " cflags)
    set(prefix "@prefix@")
    configure_file(cmake/library.pc.in ${generated}/${name}.pc.in @ONLY)
    install(CODE "
        get_filename_component(prefix \"\${CMAKE_INSTALL_PREFIX}\" ABSOLUTE)
        string(REPLACE \" \" [[\\ ]] prefix \"\${prefix}\")
        configure_file([[${generated}/${name}.pc.in]] [[${generated}/${name}.pc]] @ONLY)")
    install(FILES ${generated}/${name}.pc DESTINATION ${lib}/pkgconfig)
endfunction()

# Sets `sdl_libs` and `sdl_requires` for pkg-config, and `sdl_copy` if the install carries SDL3.
function(coir_install_sdl)
    get_target_property(type SDL3::SDL3 TYPE)
    get_target_property(imported SDL3::SDL3 IMPORTED)
    if(NOT (UNIX AND imported AND type STREQUAL "SHARED_LIBRARY"))
        set(sdl_requires sdl3 PARENT_SCOPE)
        return()
    endif()

    get_target_property(library SDL3::SDL3 LOCATION)
    get_filename_component(folder ${library} DIRECTORY)
    cmake_path(IS_PREFIX coir_sdl_cache ${folder} NORMALIZE cached)
    if(cached)
        # A cache may be deleted. The copy has a folder and a link name of its own, so that neither
        # it nor another SDL3 in the prefix is taken for the other.
        set(copy libSDL3.so.0)
        file(MAKE_DIRECTORY ${generated})
        file(CREATE_LINK ${copy} ${generated}/libcoir-sdl3.so SYMBOLIC)
        install(FILES ${library} DESTINATION ${lib}/coir RENAME ${copy})
        install(FILES ${generated}/libcoir-sdl3.so DESTINATION ${lib}/coir)
        install(FILES ${coir_sdl_cache}/share/licenses/SDL3/LICENSE.txt DESTINATION ${licences} RENAME SDL3.txt)
        set(sdl_copy ${lib}/coir/${copy} PARENT_SCOPE)
        set(sdl_libs [[-L${libdir}/coir -lcoir-sdl3 -Wl,-rpath,${libdir}/coir]] PARENT_SCOPE)
    elseif(folder IN_LIST CMAKE_C_IMPLICIT_LINK_DIRECTORIES AND NOT folder MATCHES "^/usr/local")
        set(sdl_libs -lSDL3 PARENT_SCOPE)
    else()
        set_property(TARGET coir APPEND PROPERTY INSTALL_RPATH ${folder})
        string(REPLACE " " [[\ ]] folder ${folder})
        set(sdl_libs "-L${folder} -lSDL3 -Wl,-rpath,${folder}" PARENT_SCOPE)
    endif()
endfunction()

# stb is compiled into the engine, and keeps its licence at the end of each header.
function(coir_install_stb_licence)
    file(READ ${COIR_STB_INCLUDE_DIR}/stb_image.h header)
    string(REGEX MATCH "This software is available under 2 licenses[^*]*" text "${header}")
    file(WRITE ${generated}/stb.txt "${text}")
    install(FILES ${generated}/stb.txt DESTINATION ${licences})
endfunction()

# A static library's dependencies are under Libs and Requires, so that --static is never needed.
set(targets coir-scheduler)
set(scheduler_libs "")
if(UNIX)
    list(APPEND scheduler_libs -lm)
    if(BUILD_SHARED_LIBS)
        list(APPEND scheduler_libs [[-Wl,-rpath,${libdir}]])
    endif()
endif()
coir_install_pc(coir-scheduler "Coir's scheduler: scopes, updates, timers and posts" LIBS ${scheduler_libs})

if(COIR_ENGINE)
    list(APPEND targets coir coir-main)
    if(APPLE)
        set_property(TARGET coir APPEND PROPERTY INSTALL_RPATH @loader_path)
    else()
        set_property(TARGET coir APPEND PROPERTY INSTALL_RPATH $ORIGIN/coir $ORIGIN)
    endif()
    coir_install_sdl()
    if(NOT sdl_copy)
        set(sdl_hint ${SDL3_DIR})
    endif()
    if(TARGET coir-tool)
        get_target_property(library_paths coir INSTALL_RPATH)
        list(TRANSFORM library_paths REPLACE "^(\\$ORIGIN|@loader_path)" "\\1/../${lib}")
        set_property(TARGET coir-tool PROPERTY INSTALL_RPATH ${library_paths})
        install(TARGETS coir-tool RUNTIME DESTINATION bin)
    endif()

    install(FILES cmake/Game.cmake cmake/Bundle.cmake DESTINATION ${lib}/cmake/coir)
    install(DIRECTORY cmake/web cmake/windows DESTINATION ${lib}/cmake/coir)

    # A toolchain file lists those of the libraries that are linked into every program.
    install(FILES ${COIR_LIBRARY_LICENCES} DESTINATION ${licences})
    coir_install_stb_licence()
    install(FILES ${COIR_FONT_LICENCE} DESTINATION ${licences} RENAME default-font.txt)
    coir_install_pc(coir "${PROJECT_DESCRIPTION}, for a host that owns the loop"
        REQUIRES "coir-scheduler = ${PROJECT_VERSION}" ${coir_modules} ${sdl_requires} LIBS "${sdl_libs}")
    coir_install_pc(coir-main "${PROJECT_DESCRIPTION}, with its entry point" REQUIRES "coir = ${PROJECT_VERSION}")
endif()

install(TARGETS ${targets} EXPORT coir
    ARCHIVE DESTINATION ${lib} LIBRARY DESTINATION ${lib} RUNTIME DESTINATION bin INCLUDES DESTINATION include)
install(DIRECTORY include/coir DESTINATION include FILES_MATCHING PATTERN *.h)
install(FILES LICENSE DESTINATION ${licences})

install(EXPORT coir NAMESPACE coir:: FILE coir-targets.cmake DESTINATION ${lib}/cmake/coir)
configure_package_config_file(cmake/coir-config.cmake.in ${generated}/coir-config.cmake
    INSTALL_DESTINATION ${lib}/cmake/coir)
write_basic_package_version_file(${generated}/coir-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${generated}/coir-config.cmake ${generated}/coir-config-version.cmake DESTINATION ${lib}/cmake/coir)
