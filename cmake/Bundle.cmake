# Runs when a game is installed on Linux. Coir's own libraries are static. If `program` loads any others, this copies them
# into lib/, and their licences into licenses/.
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
    file(REAL_PATH "${library}" library)
    file(INSTALL "${library}" DESTINATION "${CMAKE_INSTALL_PREFIX}/lib" RENAME ${name})

    install_debian_licences("${library}")
    if(NOT found AND NOT name MATCHES "^libcoir")
        message(WARNING "The archive has ${name}, whose licence was not found. Add it with coir_package_game's FILES.")
    endif()
endforeach()
