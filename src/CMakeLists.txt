file(GLOB runtime_sources CONFIGURE_DEPENDS
    os/*.c heap/*.c collector/*.c runtime/*.c objects/*.c inspect/*.c inspect/*/*.c)
# Only the tools use these, as bitcode.
list(FILTER runtime_sources EXCLUDE REGEX "/inlined\\.c$")
file(GLOB core_sources CONFIGURE_DEPENDS core/*.m)
file(GLOB plain_core_sources CONFIGURE_DEPENDS core/plain/*.c core/plain/*.m)
set(assembly os/${CMAKE_SYSTEM_PROCESSOR}.S)
if(NOT EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${assembly})
    message(FATAL_ERROR "Autumn does not support ${CMAKE_SYSTEM_PROCESSOR} processors")
endif()
# -fcf-protection must reach the assembly too, or the library loses its property note.
string(PREPEND CMAKE_ASM_FLAGS "${CMAKE_C_FLAGS} ")

# On AArch64, -fno-plt calls libgcc's atomics through pointers, and those have no landing pads.
set(linkage -fno-plt)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
    set(linkage -fplt)
endif()

# The core is built once, for both modes. Only core/plain goes without barriers.
set(core_flags ${AUTUMN_WARNINGS} -Wno-unused-parameter -Wno-objc-missing-super-calls -fPIC ${linkage}
    -fvisibility=hidden -fno-strict-aliasing -ftls-model=initial-exec -D_GNU_SOURCE
    -I${CMAKE_CURRENT_SOURCE_DIR})
foreach(source IN LISTS core_sources)
    cmake_path(GET source FILENAME name)
    add_object_by_driver(${name}.o ${source} --dual ${core_flags})
    list(APPEND core_objects ${CMAKE_CURRENT_BINARY_DIR}/${name}.o)
endforeach()
add_library(core_plain OBJECT ${plain_core_sources})
# Its Objective-C is only for the headers. Of clang's ABIs, only Apple's then emits no call of the
# loader, which would take it for counted code.
target_compile_options(core_plain PRIVATE ${core_flags} -fexceptions -fblocks
    $<$<COMPILE_LANGUAGE:OBJC>:-fobjc-runtime=macosx-10.15>)
target_include_directories(core_plain PRIVATE ../include ../include/autumn/core)
list(APPEND core_objects $<TARGET_OBJECTS:core_plain>)

function(add_runtime objc core folder)
    add_library(${objc} SHARED ${runtime_sources} ${assembly})
    target_include_directories(${objc} PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE .)
    target_compile_definitions(${objc} PRIVATE _GNU_SOURCE)
    # Exceptions pass through the runtime's frames, and classes are read as objects.
    target_compile_options(${objc} PRIVATE ${AUTUMN_WARNINGS} "$<$<COMPILE_LANGUAGE:C>:-fblocks;\
-fexceptions;-fno-strict-aliasing;-fvisibility=hidden;-ftls-model=initial-exec;${linkage};\
-falign-functions=64>")
    # Threads keep exit callbacks that point into the library, so it is never unloaded.
    target_link_options(${objc} PRIVATE LINKER:-z,nodelete,-z,defs,-z,now,-Bsymbolic-functions)
    set(interposable ${CMAKE_CURRENT_SOURCE_DIR}/interposable.list)
    target_link_options(${objc} PRIVATE "SHELL:-Xlinker \"--dynamic-list=${interposable}\"")
    set_property(TARGET ${objc} APPEND PROPERTY LINK_DEPENDS ${interposable})
    set_target_properties(${objc} PROPERTIES
        OUTPUT_NAME objc SOVERSION 4.6 LIBRARY_OUTPUT_DIRECTORY ${folder})

    add_library(${core} SHARED ${core_objects})
    target_include_directories(${core} PUBLIC ${PROJECT_SOURCE_DIR}/include/autumn/core)
    target_link_libraries(${core} PUBLIC ${objc} PRIVATE ffi utf8proc m)
    target_link_options(${core} PRIVATE LINKER:-z,defs,-Bsymbolic-functions,--as-needed)
    set(exports ${CMAKE_CURRENT_SOURCE_DIR}/core/exports.map)
    target_link_options(${core} PRIVATE "SHELL:-Xlinker \"--version-script=${exports}\"")
    set_property(TARGET ${core} APPEND PROPERTY LINK_DEPENDS ${exports})
    set_target_properties(${core} PROPERTIES OUTPUT_NAME autumn-core SOVERSION 0
        LIBRARY_OUTPUT_DIRECTORY ${folder} INSTALL_RPATH "$ORIGIN" LINKER_LANGUAGE C)
endfunction()

include(static/archives.cmake)
add_runtime(objc core ${PROJECT_BINARY_DIR}/lib)
add_archives(objc core)
install(TARGETS objc core LIBRARY DESTINATION lib)
install(TARGETS objc_static core_static ARCHIVE DESTINATION lib)

include(thread_sanitizer/libraries.cmake)
include(smalltalk/library.cmake)

if(AUTUMN_TESTS)
    add_runtime(objc_checked core_checked ${PROJECT_BINARY_DIR}/checked)
    target_compile_definitions(objc_checked PRIVATE AUTUMN_CHECKED)
    set_target_properties(objc_checked core_checked PROPERTIES EXCLUDE_FROM_ALL ON)
    add_archives(objc_checked core_checked)
endif()
