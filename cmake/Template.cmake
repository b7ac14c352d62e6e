# Puts files into the command, as the table NAME that tools/template.h declares. Each is in a folder of tools/, and the table has
# its path from there.
function(coir_embed_template target table)
    foreach(file IN LISTS ARGN)
        get_filename_component(file ${file} ABSOLUTE)
        file(RELATIVE_PATH path ${PROJECT_SOURCE_DIR}/tools ${file})
        string(REGEX REPLACE "^[^/]+/(.*)$" "\\1" path ${path})
        string(MAKE_C_IDENTIFIER ${table}_${path} name)
        set(source ${PROJECT_BINARY_DIR}/template/${name}.c)
        add_custom_command(OUTPUT ${source} DEPENDS ${file} ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake VERBATIM
            COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DFROM=${file} -DTO=${source} -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
        target_sources(${target} PRIVATE ${source})
        string(APPEND declarations "extern const unsigned char ${name}[];\nextern const size_t ${name}_size;\n")
        string(APPEND rows "    {\"${path}\", ${name}, &${name}_size},\n")
    endforeach()

    set(source ${PROJECT_BINARY_DIR}/template/${table}.c)
    file(CONFIGURE OUTPUT ${source} @ONLY CONTENT
        "#include \"template.h\"\n@declarations@const coir_template_file @table@[] = {\n@rows@    {0},\n};\n")
    target_sources(${target} PRIVATE ${source})
endfunction()
