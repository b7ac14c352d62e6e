# Makes a program that is built with Emscripten into the folder pages/NAME beside it, which the target TARGET_page keeps up to date.
function(_coir_add_page target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "ASSETS;PAGE" "")
    if(NOT arg_PAGE)
        set(arg_PAGE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/index.html)
    endif()
    get_filename_component(page ${arg_PAGE} ABSOLUTE)

    # The stack comes first in memory, so that an overflow stops the game and spoils no data.
    target_link_options(${target} PRIVATE
        -sENVIRONMENT=web -sMODULARIZE -sEXPORT_NAME=createGame -sINVOKE_RUN=0
        -sEXPORTED_FUNCTIONS=_main,_malloc,_free,_SDL_malloc,_SDL_free -sEXPORTED_RUNTIME_METHODS=callMain,ccall,FS,createContext
        -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sALLOW_MEMORY_GROWTH
        -sSTACK_SIZE=4MB LINKER:--stack-first
        -Wno-version-check)

    set(folder $<TARGET_FILE_DIR:${target}>/pages/$<TARGET_FILE_BASE_NAME:${target}>)
    set_property(TARGET ${target} PROPERTY COIR_PAGE_FOLDER ${folder})
    add_custom_target(${target}_page ALL VERBATIM COMMAND ${NODE_JS_EXECUTABLE}
        ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/pack.mjs $<TARGET_FILE:${target}> ${folder} ${page} ${arg_ASSETS})
    add_dependencies(${target}_page ${target})
endfunction()

# Adds to the installed page what lets a phone put it on its home screen and run it offline.
function(_coir_install_page target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "TITLE;ICON" FILES)
    get_target_property(folder ${target} COIR_PAGE_FOLDER)
    if("${arg_TITLE}" STREQUAL "")
        set(arg_TITLE $<TARGET_FILE_BASE_NAME:${target}>)
    endif()
    if(arg_ICON)
        get_filename_component(arg_ICON ${arg_ICON} ABSOLUTE)
    endif()
    set(files "")
    foreach(file IN LISTS arg_FILES)
        get_filename_component(file ${file} ABSOLUTE)
        string(APPEND files " [==[${file}]==]")
    endforeach()

    install(DIRECTORY ${folder}/ DESTINATION .)
    install(CODE "
        execute_process(COMMAND [==[${NODE_JS_EXECUTABLE}]==] [==[${CMAKE_CURRENT_FUNCTION_LIST_DIR}/installable.mjs]==]
            [==[${folder}]==] \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}\" [==[${arg_TITLE}]==] [==[${arg_ICON}]==] ${files}
            RESULT_VARIABLE status ERROR_VARIABLE error)
        if(NOT status EQUAL 0)
            message(FATAL_ERROR \"\${error}\")
        endif()")
endfunction()
