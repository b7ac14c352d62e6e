include(${PROJECT_SOURCE_DIR}/cmake/Libraries.cmake)
set(include ${PROJECT_SOURCE_DIR}/include/coir)
set(math $<$<BOOL:${UNIX}>:m>)

coir_compile(coir-scheduler-objects base scheduler)

# Two shared libraries could not share the table of handles without exporting it, so a shared engine holds the scheduler.
if(COIR_ENGINE AND BUILD_SHARED_LIBS)
    coir_library(coir-scheduler scheduler TYPE INTERFACE)
    target_link_libraries(coir-scheduler INTERFACE coir)
else()
    coir_library(coir-scheduler scheduler OBJECTS coir-scheduler-objects
        HEADERS ${include}/allocator.h ${include}/error.h ${include}/math.h ${include}/random.h ${include}/scheduler.h)
    target_link_libraries(coir-scheduler PUBLIC ${math})
endif()

if(NOT COIR_ENGINE)
    return()
endif()

coir_compile(coir-objects store io codec resource render audio scene action event director replay debug app)
coir_module(anchor)
coir_module(atlas RESOURCES coir_atlas_type)
coir_module(bindings)
coir_module(data RESOURCES coir_data_type)
coir_module(drawable)
coir_module(language RESOURCES coir_translation_type)
coir_module(light)
coir_module(mesh)
coir_module(particles RESOURCES coir_particle_file_type)
coir_module(physics)
coir_module(shape)
coir_module(spatial)
coir_module(text RESOURCES coir_font_type)
coir_module(tilemap RESOURCES coir_map_type)
coir_module(ui)
coir_list_resource_types()
coir_list_describers()

# A page is downloaded before it is played, so on the web what seldom runs is optimised for size.
if(EMSCRIPTEN)
    coir_optimise_for_size(store io codec resource event director replay debug app render/sdl
        modules/anchor modules/atlas modules/bindings modules/data modules/language modules/text modules/ui
        modules/particles/particle_file.c modules/tilemap/map*.c modules/tilemap/outline*.c
        modules/physics/body.c modules/physics/collider.c modules/physics/debug.c modules/physics/joint*.c
        modules/physics/tile_body.c modules/physics/tree.c scene/*properties.c modules/properties.c)
endif()

set(font ${CMAKE_CURRENT_BINARY_DIR}/default_font.c)
add_custom_command(OUTPUT ${font} DEPENDS ${COIR_FONT} ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake VERBATIM
    COMMAND ${CMAKE_COMMAND} -DNAME=coir_default_font -DFROM=${COIR_FONT} -DTO=${font}
        -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
target_sources(coir-objects PRIVATE ${font})
target_link_libraries(coir-objects PRIVATE SDL3::SDL3 coir-libraries)

if(BUILD_SHARED_LIBS)
    file(GLOB headers CONFIGURE_DEPENDS ${include}/*.h)
    list(FILTER headers EXCLUDE REGEX "/lua.h$") # its functions are in coir::lua
    coir_library(coir coir OBJECTS coir-objects coir-scheduler-objects HEADERS ${headers})
    target_link_libraries(coir PUBLIC ${math})
else()
    coir_library(coir coir OBJECTS coir-objects)
    target_link_libraries(coir PUBLIC coir-scheduler)
endif()

# An install has copies of these archives, which its package gives other names.
set(sdl $<BUILD_INTERFACE:SDL3::SDL3> $<INSTALL_INTERFACE:coir::sdl3>)
target_link_libraries(coir PRIVATE ${sdl} $<BUILD_INTERFACE:coir-libraries> $<INSTALL_INTERFACE:coir::libraries>)

# They hold `main`, which has to be in the program itself. The second leaves the inspector out.
foreach(main main main-shipped)
    coir_compile(coir-${main}-objects main)
    target_link_libraries(coir-${main}-objects PRIVATE SDL3::SDL3)
    coir_library(coir-${main} ${main} TYPE STATIC OBJECTS coir-${main}-objects)
    target_link_libraries(coir-${main} PUBLIC coir PRIVATE ${sdl})
    if(MINGW)
        # The C library asks for it only after the linker has passed this archive.
        target_link_options(coir-${main} INTERFACE LINKER:--undefined=WinMain)
    endif()
endforeach()
target_compile_definitions(coir-main-shipped-objects PRIVATE COIR_SHIPPED)
