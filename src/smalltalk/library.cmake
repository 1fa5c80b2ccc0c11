# Smalltalk's library. It is left out for a target that has no GMP.
include(CheckSymbolExists)
block(PROPAGATE AUTUMN_HAS_GMP)
    set(CMAKE_REQUIRED_LIBRARIES gmp)
    check_symbol_exists(mpz_roinit_n gmp.h AUTUMN_HAS_GMP)
endblock()
if(NOT AUTUMN_HAS_GMP)
    message(STATUS "Smalltalk is left out, since there is no GMP for the target")
    return()
endif()

file(GLOB smalltalk_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.m)
add_library(smalltalk_plain OBJECT smalltalk/plain/integers.c smalltalk/plain/overflow.c
    core/plain/calling.c)
target_compile_options(smalltalk_plain PRIVATE ${core_flags} -fexceptions)

# It goes beside the given core. Further arguments are compiler flags. Sets `smalltalk_objects`.
function(add_smalltalk_library target core)
    set(objects $<TARGET_OBJECTS:smalltalk_plain>)
    foreach(source IN LISTS smalltalk_sources)
        cmake_path(GET source FILENAME name)
        add_object_by_driver(${target}.${name}.o ${source} --dual ${core_flags} ${ARGN})
        list(APPEND objects ${CMAKE_CURRENT_BINARY_DIR}/${target}.${name}.o)
    endforeach()
    add_library(${target} SHARED ${objects})
    target_link_libraries(${target} PUBLIC ${core} PRIVATE ffi gmp m)
    get_target_property(options ${core} LINK_OPTIONS)
    target_link_options(${target} PRIVATE ${options})
    get_target_property(folder ${core} LIBRARY_OUTPUT_DIRECTORY)
    set_target_properties(${target} PROPERTIES OUTPUT_NAME autumn-smalltalk SOVERSION 0
        LIBRARY_OUTPUT_DIRECTORY ${folder} INSTALL_RPATH "$ORIGIN" LINKER_LANGUAGE C)
    file(RELATIVE_PATH destination ${PROJECT_BINARY_DIR} ${folder})
    install(TARGETS ${target} LIBRARY DESTINATION ${destination})
    set(smalltalk_objects ${objects} PARENT_SCOPE)
endfunction()

add_smalltalk_library(smalltalk core)

# In a static program it is an image of its own, as the core is, and is loaded just after that.
file(READ static/core.ld script)
string(REPLACE .init_array.00002 .init_array.00003 script "${script}")
string(REPLACE .data.core_ .data.smalltalk_ script "${script}")
file(CONFIGURE OUTPUT smalltalk.ld CONTENT "${script}")
add_archive(smalltalk ${CMAKE_CURRENT_BINARY_DIR}/smalltalk.ld OBJECTS ${smalltalk_objects}
    EDITS --wildcard --weaken-symbol=._OBJC_*PROTOCOL_*)
install(TARGETS smalltalk_static ARCHIVE DESTINATION lib)

if(TARGET core_tsan)
    add_smalltalk_library(smalltalk_tsan core_tsan -O0 -gline-tables-only
        -Xbarriers --thread-sanitizer)
endif()
