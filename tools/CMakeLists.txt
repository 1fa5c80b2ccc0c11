set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
# The libraries also go into a plug-in.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# In a cross build the tools run on this machine, and make code for the other.
if(CMAKE_CROSSCOMPILING)
    set(CMAKE_C_FLAGS "")
    set(CMAKE_CXX_FLAGS "")
    set(for_this_machine --target=${CMAKE_HOST_SYSTEM_PROCESSOR}-linux-gnu --sysroot=)
    add_compile_options(${for_this_machine})
    add_link_options(${for_this_machine})
    add_compile_definitions(CPU_IS_AARCH64=$<STREQUAL:${CMAKE_SYSTEM_PROCESSOR},aarch64>)
endif()

# `autumn` reads compiler flags just as autumn-cc does.
add_library(tools_common STATIC
    common/arguments.c common/child.c common/fail.c common/scratch.c common/text.c common/tree.c
    cc/clang_syntax.c cc/request.c cc/response_file.c)
target_include_directories(tools_common PUBLIC .)
target_compile_definitions(tools_common PUBLIC _GNU_SOURCE AUTUMN_VERSION="${PROJECT_VERSION}")
target_compile_options(tools_common PUBLIC ${AUTUMN_WARNINGS})

add_executable(autumn-cc cc/main.c cc/boehm.c cc/flags.c cc/job.c cc/pipeline.c cc/plan.c
    cc/smalltalk.c)
target_compile_definitions(autumn-cc PRIVATE AUTUMN_DEFAULT_CLANG="${CMAKE_OBJC_COMPILER}")
target_include_directories(autumn-cc PRIVATE ../src)
target_link_libraries(autumn-cc PRIVATE tools_common)

file(GLOB_RECURSE autumn_sources CONFIGURE_DEPENDS autumn/*.c)
add_executable(autumn ${autumn_sources} ../src/inspect/graph.c ../src/inspect/components.c)
target_include_directories(autumn PRIVATE ../src ../include)
target_link_libraries(autumn PRIVATE tools_common dw stdc++ jansson utf8proc)

add_subdirectory(ir)
add_subdirectory(inliner)
add_subdirectory(barriers)
add_subdirectory(gdb)
include(libclang.cmake)
add_subdirectory(migrate)
add_subdirectory(smalltalk)

file(MAKE_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
file(CREATE_LINK autumn-cc ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/autumn-c++ SYMBOLIC)
install(TARGETS autumn autumn-cc DESTINATION bin)
install(FILES ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/autumn-c++ DESTINATION bin)

foreach(module libobjc autumn-core)
    set(description ${PROJECT_BINARY_DIR}/lib/pkgconfig/${module}.pc)
    configure_file(${PROJECT_SOURCE_DIR}/cmake/${module}.pc.in ${description} @ONLY)
    install(FILES ${description} DESTINATION lib/pkgconfig)
endforeach()
