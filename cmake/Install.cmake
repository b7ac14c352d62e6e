# Installs the libraries and headers, their pkg-config files, a CMake package, the command, the runtime and the licences.
include(CMakePackageConfigHelpers)

# The same on every system, so that PREFIX/lib/pkgconfig is always right. A packager may change it.
set(CMAKE_INSTALL_LIBDIR lib CACHE STRING "Where libraries go, under the prefix")
set(lib ${CMAKE_INSTALL_LIBDIR})
set(licences share/licenses/coir)
set(generated ${PROJECT_BINARY_DIR}/package)

# Installs NAME.pc. It finds the prefix from its own place, so an install can be moved.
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
    file(RELATIVE_PATH up /prefix/${lib}/pkgconfig /prefix)
    string(REGEX REPLACE "/$" "" up ${up})
    configure_file(cmake/library.pc.in ${generated}/${name}.pc @ONLY)
    install(FILES ${generated}/${name}.pc DESTINATION ${lib}/pkgconfig)
endfunction()

# Installs the archive of a TARGET, built here or before, as the library NAME. Sets the variable RESULT to its place.
function(coir_install_archive target name result)
    set(file ${CMAKE_STATIC_LIBRARY_PREFIX}${name}${CMAKE_STATIC_LIBRARY_SUFFIX})
    install(FILES $<TARGET_FILE:${target}> DESTINATION ${lib} RENAME ${file})
    set(${result} ${lib}/${file} PARENT_SCOPE)
endfunction()

# Coir's own SDL3 gets a name of its own, so that neither it nor another in the prefix is taken for the other. Sets
# `sdl_archive`, and `sdl_needs` and `sdl_options` to what it is linked with. `sdl_libs` has all three for pkg-config.
function(coir_install_sdl)
    coir_install_archive(SDL3::SDL3-static coir-sdl3 archive)
    get_property(needs TARGET SDL3::SDL3-static PROPERTY INTERFACE_LINK_LIBRARIES)
    get_property(options TARGET SDL3::SDL3-static PROPERTY INTERFACE_LINK_OPTIONS)
    list(TRANSFORM needs REPLACE "^\\$<LINK_ONLY:(.*)>$" "\\1")
    list(FILTER needs EXCLUDE REGEX "SDL3")

    list(TRANSFORM needs REPLACE "^\\$<LINK_LIBRARY:([A-Z_]*FRAMEWORK),(.*)>$" "-framework \\2" OUTPUT_VARIABLE flags)
    list(TRANSFORM flags PREPEND -l REGEX "^[a-z][^/]*$")
    set(sdl_archive ${archive} PARENT_SCOPE)
    set(sdl_needs ${needs} PARENT_SCOPE)
    set(sdl_options ${options} PARENT_SCOPE)
    set(sdl_libs -lcoir-sdl3 ${flags} ${options} PARENT_SCOPE)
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
    list(APPEND targets coir coir-main coir-main-shipped coir-lua)
    if(COIR_SYSTEM_SDL)
        set(sdl_requires sdl3)
    else()
        coir_install_sdl()
    endif()
    coir_install_archive(coir-libraries coir-libraries libraries_archive)
    if(TARGET coir-tool)
        install(TARGETS coir-tool RUNTIME DESTINATION bin)
    endif()

    # As a component of its own, it can join an install for another system.
    if(TARGET coir-runtime)
        install(DIRECTORY ${PROJECT_BINARY_DIR}/share/coir/runtimes DESTINATION share/coir COMPONENT runtime USE_SOURCE_PERMISSIONS)
    endif()
    install(DIRECTORY ${PROJECT_BINARY_DIR}/share/coir DESTINATION share PATTERN runtimes EXCLUDE)
    install(DIRECTORY ${PROJECT_BINARY_DIR}/libraries/lua/include/coir/lua DESTINATION include/coir)

    install(FILES cmake/Game.cmake cmake/Bundle.cmake DESTINATION ${lib}/cmake/coir)
    install(DIRECTORY cmake/web cmake/windows DESTINATION ${lib}/cmake/coir)

    install(DIRECTORY ${coir_licence_folder}/ DESTINATION ${licences})
    if(NOT BUILD_SHARED_LIBS OR NOT UNIX)
        set(engine_libs -lcoir-libraries ${sdl_libs})
    endif()
    coir_install_pc(coir "${PROJECT_DESCRIPTION}, for a host that owns the loop"
        REQUIRES "coir-scheduler = ${PROJECT_VERSION}" ${sdl_requires} LIBS ${engine_libs})
    coir_install_pc(coir-main "${PROJECT_DESCRIPTION}, with its entry point" REQUIRES "coir = ${PROJECT_VERSION}")
    coir_install_pc(coir-main-shipped "${PROJECT_DESCRIPTION}, with an entry point that has no inspector"
        REQUIRES "coir = ${PROJECT_VERSION}")
    coir_install_pc(coir-lua "Lua 5.4 with Coir's API, for a game that embeds it" REQUIRES "coir = ${PROJECT_VERSION}")
endif()

# It builds all that is installed, and no example or test.
add_custom_target(coir-installed)
foreach(target IN LISTS targets ITEMS coir-tool coir-runtime coir-api)
    if(TARGET ${target})
        add_dependencies(coir-installed ${target})
    endif()
endforeach()

install(TARGETS ${targets} EXPORT coir
    ARCHIVE DESTINATION ${lib} LIBRARY DESTINATION ${lib} RUNTIME DESTINATION bin INCLUDES DESTINATION include)
install(DIRECTORY include/coir DESTINATION include FILES_MATCHING PATTERN *.h PATTERN *.hpp)
install(FILES LICENSE DESTINATION ${licences})

install(EXPORT coir NAMESPACE coir:: FILE coir-targets.cmake DESTINATION ${lib}/cmake/coir)
configure_package_config_file(cmake/coir-config.cmake.in ${generated}/coir-config.cmake
    INSTALL_DESTINATION ${lib}/cmake/coir)
write_basic_package_version_file(${generated}/coir-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${generated}/coir-config.cmake ${generated}/coir-config-version.cmake DESTINATION ${lib}/cmake/coir)
