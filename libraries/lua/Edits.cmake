# Edits a copy of a library's sources. An edit that finds nothing to change is an error, so a new version cannot lose one.

# Reads each file into a variable of its own, for coir_edit.
macro(coir_edit_open)
    foreach(path IN ITEMS ${ARGN})
        cmake_path(GET path FILENAME name)
        file(READ ${path} text_of_${name})
    endforeach()
endmacro()

# Replaces every OLD in the file NAME.
function(coir_edit name old new)
    string(FIND "${text_of_${name}}" "${old}" place)
    if(place EQUAL -1)
        message(FATAL_ERROR "An edit does not apply, because ${name} does not have this text:\n${old}")
    endif()
    string(REPLACE "${old}" "${new}" text "${text_of_${name}}")
    set(text_of_${name} "${text}" PARENT_SCOPE)
endfunction()

# Writes the file NAME into FOLDER, if it has changed.
function(coir_edit_save name folder)
    set(text "${text_of_${name}}")
    file(CONFIGURE OUTPUT ${folder}/${name} CONTENT "@text@" @ONLY NEWLINE_STYLE LF)
endfunction()
