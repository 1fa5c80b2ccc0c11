file(GLOB runtime_sources CONFIGURE_DEPENDS os/*.c heap/*.c runtime/*.c objects/*.c)
file(GLOB core_sources CONFIGURE_DEPENDS core/*.m)
set(assembly os/${CMAKE_SYSTEM_PROCESSOR}.S)
if(NOT EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${assembly})
    message(FATAL_ERROR "Autumn does not support ${CMAKE_SYSTEM_PROCESSOR} processors")
endif()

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
    set_target_properties(${objc} PROPERTIES
        OUTPUT_NAME objc SOVERSION 4.6 LIBRARY_OUTPUT_DIRECTORY ${folder})

    add_library(${core} SHARED ${core_sources})
    target_include_directories(${core} PUBLIC ${PROJECT_SOURCE_DIR}/include/autumn/core)
    target_compile_options(${core} PRIVATE ${AUTUMN_WARNINGS} ${AUTUMN_OBJC_FLAGS} -fno-plt
        -Wno-unused-parameter)
    target_link_libraries(${core} PUBLIC ${objc})
    set_target_properties(${core} PROPERTIES OUTPUT_NAME autumn-core SOVERSION 0
        LIBRARY_OUTPUT_DIRECTORY ${folder} INSTALL_RPATH "$ORIGIN")
endfunction()

add_runtime(objc core ${PROJECT_BINARY_DIR}/lib)
install(TARGETS objc core LIBRARY DESTINATION lib)

if(AUTUMN_TESTS)
    add_runtime(objc_checked core_checked ${PROJECT_BINARY_DIR}/checked)
    target_compile_definitions(objc_checked PRIVATE AUTUMN_CHECKED)
    set_target_properties(objc_checked core_checked PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
