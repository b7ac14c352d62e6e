# Runs when a game is installed on Linux. Copies the libraries that `program` loads into lib/, and their licences into
# licenses/.
cmake_policy(VERSION 3.21)
set(CMAKE_GET_RUNTIME_DEPENDENCIES_COMMAND "${objdump}")

# Every desktop has the C and C++ runtimes, and its graphics driver would not load on an older copy of them.
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${program}" RESOLVED_DEPENDENCIES_VAR libraries
    PRE_EXCLUDE_REGEXES "^ld-" "^lib(c|m|dl|rt|pthread|resolv|gcc_s|stdc\\+\\+)\\.so")

# Sets `found` to whether the library belongs to a Debian package, whose licences this installs.
function(install_debian_licences library)
    get_filename_component(file "${library}" NAME)
    execute_process(COMMAND dpkg-query --search "*/${file}" OUTPUT_VARIABLE owner ERROR_QUIET)
    string(REGEX MATCH "^[^:, ]+" package "${owner}")
    set(found FALSE PARENT_SCOPE)
    if(NOT EXISTS /usr/share/doc/${package}/copyright)
        return()
    endif()
    set(found TRUE PARENT_SCOPE)
    file(REAL_PATH /usr/share/doc/${package}/copyright notice)
    file(INSTALL ${notice} DESTINATION "${CMAKE_INSTALL_PREFIX}/licenses" RENAME ${package}.txt)

    # A notice only points to the text of the commonest licences.
    file(READ ${notice} text)
    string(REGEX MATCHALL "/usr/share/common-licenses/[-.A-Za-z0-9]*[A-Za-z0-9]" texts "${text}")
    foreach(path IN LISTS texts)
        get_filename_component(name ${path} NAME)
        if(EXISTS ${path})
            file(REAL_PATH ${path} path)
            file(INSTALL ${path} DESTINATION "${CMAKE_INSTALL_PREFIX}/licenses/common-licenses" RENAME ${name})
        endif()
    endforeach()
endfunction()

foreach(library IN LISTS libraries)
    get_filename_component(name "${library}" NAME)
    get_filename_component(folder "${library}" DIRECTORY)
    file(REAL_PATH "${library}" library)
    file(INSTALL "${library}" DESTINATION "${CMAKE_INSTALL_PREFIX}/lib" RENAME ${name})

    install_debian_licences("${library}")
    set(sdl_licence "${folder}/../share/licenses/SDL3/LICENSE.txt")
    if(name MATCHES "^libSDL3\\." AND NOT found AND EXISTS "${sdl_licence}")
        file(INSTALL "${sdl_licence}" DESTINATION "${CMAKE_INSTALL_PREFIX}/licenses" RENAME SDL3.txt)
    elseif(NOT found AND NOT name MATCHES "^libcoir" AND NOT folder MATCHES "/coir$")
        message(WARNING "The archive has ${name}, whose licence was not found. Add it with coir_package_game's FILES.")
    endif()
    if(name MATCHES "^libjbig\\.")
        message(WARNING "The archive has ${name}, which is under the GPL and comes with libtiff. Unless the game is "
            "under the GPL too, build Coir with -DCOIR_TIFF=OFF.")
    endif()
endforeach()
