# The functions that a game's own CMakeLists.txt calls. docs/shipping.md describes them.
include(${CMAKE_CURRENT_LIST_DIR}/web/Page.cmake)

option(COIR_INSPECTOR "Link the inspector into games. Turn it off for the build that players get" ON)

# coir_add_game(TARGET SOURCES file... [ASSETS folder] [NAME program] [PAGE file])
function(coir_add_game target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "NAME;ASSETS;PAGE" SOURCES)
    if(arg_UNPARSED_ARGUMENTS OR NOT arg_SOURCES)
        message(FATAL_ERROR "Usage: coir_add_game(TARGET SOURCES file... [ASSETS folder] [NAME program] [PAGE file])")
    endif()

    add_executable(${target} ${arg_SOURCES})
    if(COIR_INSPECTOR)
        target_link_libraries(${target} PRIVATE coir::main)
    else()
        target_link_libraries(${target} PRIVATE coir::main-shipped)
    endif()
    target_compile_features(${target} PRIVATE c_std_11)
    if(DEFINED arg_NAME)
        set_property(TARGET ${target} PROPERTY OUTPUT_NAME ${arg_NAME})
    endif()

    _coir_suit_windows(${target})
    if(DEFINED arg_ASSETS)
        _coir_add_assets(${target} ${arg_ASSETS})
    endif()
    if(EMSCRIPTEN)
        get_property(assets TARGET ${target} PROPERTY COIR_ASSETS)
        _coir_add_page(${target} ASSETS ${assets} PAGE ${arg_PAGE})
    endif()
endfunction()

# On Windows the program opens no console, and its text and paths are UTF-8.
function(_coir_suit_windows target)
    set_property(TARGET ${target} PROPERTY WIN32_EXECUTABLE ${WIN32})
    if(MSVC)
        target_compile_options(${target} PRIVATE /utf-8)
        target_sources(${target} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/windows/game.manifest)
    elseif(WIN32)
        target_sources(${target} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/windows/game.rc)
    endif()
endfunction()

# A game looks for assets/ beside its program. A link there shows it a file as soon as that is saved.
function(_coir_add_assets target folder)
    get_filename_component(folder ${folder} REALPATH)
    if(NOT IS_DIRECTORY ${folder})
        message(FATAL_ERROR "The assets of ${target} are to be in ${folder}, which is not a folder")
    endif()
    set_property(TARGET ${target} PROPERTY COIR_ASSETS ${folder})

    get_filename_component(here ${CMAKE_CURRENT_BINARY_DIR} REALPATH)
    if(EMSCRIPTEN OR folder STREQUAL "${here}/assets")
        return()
    elseif(CMAKE_HOST_WIN32)
        set(place copy_directory)
    else()
        set(place create_symlink)
    endif()
    add_custom_target(${target}_assets ALL VERBATIM
        COMMAND ${CMAKE_COMMAND} -E ${place} ${folder} $<TARGET_FILE_DIR:${target}>/assets)
    add_dependencies(${target}_assets ${target})
endfunction()

# coir_package_game(TARGET [FILES file...] [TITLE text] [ICON file])
function(coir_package_game target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "TITLE;ICON" FILES)
    get_target_property(licences coir::main COIR_LICENCES)
    if(arg_UNPARSED_ARGUMENTS OR NOT TARGET ${target})
        message(FATAL_ERROR "Usage: coir_package_game(TARGET [FILES file...] [TITLE text] [ICON file])")
    endif()

    if(EMSCRIPTEN)
        _coir_install_page(${target} TITLE "${arg_TITLE}" ICON "${arg_ICON}" FILES ${arg_FILES})
        # Sites that host games look for index.html at the top of the archive.
        set(CPACK_INCLUDE_TOPLEVEL_DIRECTORY OFF)
    else()
        install(TARGETS ${target} DESTINATION .)
    endif()
    if(COIR_INSPECTOR)
        install(CODE "message(STATUS \"${target} has the inspector. To leave it out, configure with -DCOIR_INSPECTOR=OFF\")")
    endif()
    install(FILES ${arg_FILES} DESTINATION .)
    install(DIRECTORY ${licences}/ DESTINATION licenses/coir)
    get_target_property(assets ${target} COIR_ASSETS)
    if(assets AND NOT EMSCRIPTEN)
        # Packs what a link leads to, which a player would not have.
        install(CODE "
            cmake_policy(SET CMP0009 NEW)
            set(folder [[${assets}]])
            file(GLOB_RECURSE files FOLLOW_SYMLINKS RELATIVE \"\${folder}\" \"\${folder}/*\")
            list(FILTER files EXCLUDE REGEX [[(^|/)\\.]])
            foreach(file IN LISTS files)
                configure_file(\"\${folder}/\${file}\" \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/assets/\${file}\"
                    COPYONLY NO_SOURCE_PERMISSIONS)
            endforeach()")
    endif()

    if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
        # The older kind of run path also serves the libraries that those libraries need.
        target_link_options(${target} PRIVATE LINKER:--disable-new-dtags)
        set_target_properties(${target} PROPERTIES INSTALL_RPATH $ORIGIN/lib)
        install(CODE "
            set(program [[$<TARGET_FILE:${target}>]])
            set(objdump [[${CMAKE_OBJDUMP}]])
            include([[${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Bundle.cmake]])")
    endif()

    # A project may have set these itself.
    if(NOT DEFINED CPACK_GENERATOR AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
        set(CPACK_GENERATOR TGZ)
    elseif(NOT DEFINED CPACK_GENERATOR)
        set(CPACK_GENERATOR ZIP)
    endif()
    if(NOT DEFINED CPACK_STRIP_FILES)
        set(CPACK_STRIP_FILES ON)
    endif()
    include(CPack)
endfunction()

# coir_add_replay_test(NAME name TARGET game RECORDING file [FRAMES n] [PICTURE file] [RENDERER gl|sdl] [ARGUMENTS word...])
#
# Adds a test that replays a recording headless, to its end or for FRAMES frames, and fails if it
# diverges or if its last frame is not PICTURE. That frame is saved as replayed/NAME.png in the build folder.
# A game that was recorded with arguments needs them as ARGUMENTS.
function(coir_add_replay_test)
    cmake_parse_arguments(PARSE_ARGV 0 arg "" "NAME;TARGET;RECORDING;FRAMES;PICTURE;RENDERER" ARGUMENTS)
    if(NOT DEFINED arg_NAME OR NOT DEFINED arg_TARGET OR NOT DEFINED arg_RECORDING
            OR DEFINED arg_UNPARSED_ARGUMENTS OR DEFINED arg_KEYWORDS_MISSING_VALUES)
        message(FATAL_ERROR "Usage: coir_add_replay_test(NAME name TARGET game RECORDING file "
            "[FRAMES n] [PICTURE file] [RENDERER gl|sdl] [ARGUMENTS word...])")
    endif()

    get_filename_component(recording "${arg_RECORDING}" ABSOLUTE)
    set(flags --headless --replay "${recording}")
    if(DEFINED arg_FRAMES)
        list(APPEND flags --frames ${arg_FRAMES})
    endif()
    if(DEFINED arg_RENDERER)
        list(APPEND flags --renderer ${arg_RENDERER})
    endif()
    if(DEFINED arg_PICTURE)
        get_filename_component(expected "${arg_PICTURE}" ABSOLUTE)
        string(REGEX REPLACE "[^A-Za-z0-9_.+-]" "-" stem "${arg_NAME}")
        file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/replayed")
        list(APPEND flags --expect "${expected}" --screenshot "${CMAKE_CURRENT_BINARY_DIR}/replayed/${stem}.png")
    endif()

    # Given a target's name, CTest puts its CROSSCOMPILING_EMULATOR in front.
    add_test(NAME "${arg_NAME}" COMMAND ${arg_TARGET} ${flags} ${arg_ARGUMENTS})
endfunction()

# coir_add_monkey_test(NAME name TARGET game [SECONDS n] [ARGUMENTS word...])
#
# Adds a test in which `coir monkey` plays the game, for 10 seconds by default. It saves what it finds as monkey/NAME.rec in the
# build folder. A build for another system gets no such test.
function(coir_add_monkey_test)
    cmake_parse_arguments(PARSE_ARGV 0 arg "" "NAME;TARGET;SECONDS" ARGUMENTS)
    if(NOT DEFINED arg_NAME OR NOT DEFINED arg_TARGET OR DEFINED arg_UNPARSED_ARGUMENTS OR DEFINED arg_KEYWORDS_MISSING_VALUES)
        message(FATAL_ERROR "Usage: coir_add_monkey_test(NAME name TARGET game [SECONDS n] [ARGUMENTS word...])")
    elseif(CMAKE_CROSSCOMPILING)
        return()
    elseif(NOT DEFINED arg_SECONDS)
        set(arg_SECONDS 10)
    endif()
    if(TARGET coir-tool)
        set(tool $<TARGET_FILE:coir-tool>)
    else()
        # This file is installed in PREFIX/lib/cmake/coir, and lib may have two parts.
        find_program(COIR_COMMAND coir REQUIRED NO_DEFAULT_PATH
            HINTS ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../../bin ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../../../bin)
        set(tool ${COIR_COMMAND})
    endif()
    string(REGEX REPLACE "[^A-Za-z0-9_.+-]" "-" stem "${arg_NAME}")
    file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/monkey")
    add_test(NAME "${arg_NAME}" COMMAND ${tool} monkey $<TARGET_FILE:${arg_TARGET}> --seconds ${arg_SECONDS}
        --out "${CMAKE_CURRENT_BINARY_DIR}/monkey/${stem}.rec" -- ${arg_ARGUMENTS})
endfunction()
