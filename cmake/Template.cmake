# Puts the files of tools/template into the command, as the table that tools/template.h declares.
function(coir_embed_template target)
    set(folder ${PROJECT_SOURCE_DIR}/tools/template)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/.gitignore
        ${folder}/assets/* ${folder}/src/*.[ch])
    foreach(file IN LISTS files ITEMS CMakeLists.txt README.md)
        string(MAKE_C_IDENTIFIER coir_template_${file} name)
        set(source ${PROJECT_BINARY_DIR}/template/${name}.c)
        add_custom_command(OUTPUT ${source} DEPENDS ${folder}/${file} ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake VERBATIM
            COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DFROM=${folder}/${file} -DTO=${source}
                -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
        target_sources(${target} PRIVATE ${source})
        string(APPEND declarations "extern const unsigned char ${name}[];\nextern const size_t ${name}_size;\n")
        string(APPEND rows "    {\"${file}\", ${name}, &${name}_size},\n")
    endforeach()

    set(table ${PROJECT_BINARY_DIR}/template/table.c)
    file(CONFIGURE OUTPUT ${table} @ONLY CONTENT
        "#include \"template.h\"\n@declarations@const coir_template_file coir_template[] = {\n@rows@    {0},\n};\n")
    target_sources(${target} PRIVATE ${table})
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/tools)
endfunction()
