file(GLOB runtime_sources CONFIGURE_DEPENDS
    os/*.c heap/*.c collector/*.c runtime/*.c objects/*.c)
# Only the barrier stage uses this one, as bitcode.
list(REMOVE_ITEM runtime_sources ${CMAKE_CURRENT_SOURCE_DIR}/collector/inlined.c)
file(GLOB core_sources CONFIGURE_DEPENDS core/*.m)
set(assembly os/${CMAKE_SYSTEM_PROCESSOR}.S)
if(NOT EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${assembly})
    message(FATAL_ERROR "Autumn does not support ${CMAKE_SYSTEM_PROCESSOR} processors")
endif()

set(core_flags ${AUTUMN_WARNINGS} -fno-plt -Wno-unused-parameter)
foreach(source IN LISTS core_sources)
    cmake_path(GET source STEM stem)
    add_collected_object(${stem}.gc.o ${source} ${core_flags} -fPIC)
    list(APPEND collected_core_objects ${CMAKE_CURRENT_BINARY_DIR}/${stem}.gc.o)
endforeach()

function(add_runtime objc core folder)
    add_library(${objc} SHARED ${runtime_sources} ${assembly})
    target_include_directories(${objc} PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE .)
    target_compile_definitions(${objc} PRIVATE _GNU_SOURCE)
    # Exceptions pass through the runtime's frames, and classes are read as objects.
    target_compile_options(${objc} PRIVATE ${AUTUMN_WARNINGS} "$<$<COMPILE_LANGUAGE:C>:-fblocks;\
-fexceptions;-fno-strict-aliasing;-fvisibility=hidden;-ftls-model=initial-exec;-fno-plt;\
-fno-semantic-interposition;-falign-functions=64>")
    # Threads keep exit callbacks that point into the library, so it is never unloaded.
    target_link_options(${objc} PRIVATE LINKER:-z,nodelete,-z,defs,-z,now,-Bsymbolic-functions)
    # A program may define these itself, so the runtime must not bind its own calls to them.
    foreach(hook auto_zone_resurrection auto_refcount_underflow objc_exception_during_finalize)
        target_link_options(${objc} PRIVATE LINKER:--export-dynamic-symbol=${hook}_error)
    endforeach()
    set_target_properties(${objc} PROPERTIES
        OUTPUT_NAME objc SOVERSION 4.6 LIBRARY_OUTPUT_DIRECTORY ${folder})

    add_library(${core} SHARED ${core_sources})
    target_include_directories(${core} PUBLIC ${PROJECT_SOURCE_DIR}/include/autumn/core)
    target_compile_options(${core} PRIVATE ${core_flags} ${AUTUMN_OBJC_FLAGS})
    target_link_libraries(${core} PUBLIC ${objc})
    set_target_properties(${core} PROPERTIES OUTPUT_NAME autumn-core SOVERSION 0
        LIBRARY_OUTPUT_DIRECTORY ${folder} INSTALL_RPATH "$ORIGIN")

    add_library(${core}_gc SHARED ${collected_core_objects})
    target_link_libraries(${core}_gc PUBLIC ${objc})
    set_target_properties(${core}_gc PROPERTIES OUTPUT_NAME autumn-core-gc SOVERSION 0
        LIBRARY_OUTPUT_DIRECTORY ${folder} INSTALL_RPATH "$ORIGIN" LINKER_LANGUAGE C)
endfunction()

add_runtime(objc core ${PROJECT_BINARY_DIR}/lib)
install(TARGETS objc core core_gc LIBRARY DESTINATION lib)

if(AUTUMN_TESTS)
    add_runtime(objc_checked core_checked ${PROJECT_BINARY_DIR}/checked)
    target_compile_definitions(objc_checked PRIVATE AUTUMN_CHECKED)
    set_target_properties(objc_checked core_checked core_checked_gc
        PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
