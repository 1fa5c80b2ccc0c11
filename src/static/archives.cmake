# The static libraries, made of the same objects as the shared ones. Each holds one object, so that
# a program gets all its constructors and categories, and none of its private names.
#
# The priorities of constructors then give the order that the dynamic linker would:
#   0  the runtime, layer by layer
#   1  the checks that autumn-cc adds to each object file
#   2  the core
#   3  Smalltalk's library

# add_archive(SHARED_LIBRARY SCRIPT OBJECTS FILE... EDITS OPTION_OF_OBJCOPY...) adds the target
# SHARED_LIBRARY_static.
function(add_archive shared script)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "OBJECTS;EDITS")
    get_target_property(folder ${shared} LIBRARY_OUTPUT_DIRECTORY)
    get_target_property(name ${shared} OUTPUT_NAME)
    get_target_property(is_excluded ${shared} EXCLUDE_FROM_ALL)
    get_directory_property(options LINK_OPTIONS)
    cmake_path(ABSOLUTE_PATH script BASE_DIRECTORY ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
    set(joined ${CMAKE_CURRENT_BINARY_DIR}/${shared}.o)
    if(CMAKE_C_COMPILER_TARGET)
        list(APPEND options --target=${CMAKE_C_COMPILER_TARGET})
    endif()
    add_custom_command(OUTPUT ${joined}
        COMMAND ${CMAKE_C_COMPILER} ${options} -r -nostdlib -fuse-ld=bfd -T ${script}
            -Wl,--force-group-allocation,--build-id=none ${arg_OBJECTS} -o ${joined}.whole
        COMMAND ${CMAKE_OBJCOPY} --localize-hidden ${arg_EDITS} ${joined}.whole ${joined}
        DEPENDS ${shared} ${arg_OBJECTS} ${script} COMMAND_EXPAND_LISTS VERBATIM)
    add_library(${shared}_static STATIC ${joined})
    target_include_directories(${shared}_static
        INTERFACE $<TARGET_PROPERTY:${shared},INTERFACE_INCLUDE_DIRECTORIES>)
    set_target_properties(${shared}_static PROPERTIES OUTPUT_NAME ${name} LINKER_LANGUAGE C
        ARCHIVE_OUTPUT_DIRECTORY ${folder} EXCLUDE_FROM_ALL $<BOOL:${is_excluded}>)
endfunction()

function(add_archives objc core)
    # A Foundation may bring its own objc_enumerationMutation.
    add_archive(${objc} runtime.ld OBJECTS $<TARGET_OBJECTS:${objc}>
        EDITS --weaken-symbol=objc_enumerationMutation)
    # objcopy cannot read the list of what the shared core hides.
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS core/exports.map)
    file(READ core/exports.map exports)
    string(REGEX MATCHALL "\\._OBJC_[A-Za-z_*]+" hidden "${exports}")
    list(TRANSFORM hidden PREPEND --localize-symbol=)
    # A program has its own copy of each protocol that it uses.
    add_archive(${core} core.ld OBJECTS ${core_objects}
        EDITS --wildcard ${hidden} --weaken-symbol=._OBJC_*PROTOCOL_*)
    target_link_libraries(${core}_static INTERFACE ${objc}_static ffi utf8proc m)
endfunction()
