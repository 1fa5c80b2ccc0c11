cmake_minimum_required(VERSION 3.25)
if(NOT CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR)
    include(cmake/Subproject.cmake)
    return()
endif()
project(Autumn VERSION 0.1.0 LANGUAGES C CXX ASM OBJC)

option(AUTUMN_TESTS "Build the tests" ON)

set(CMAKE_C_STANDARD 11)
# Debian 12's valgrind gives up on a program if one of its libraries has clang's DWARF 5.
add_compile_options(-fdebug-default-version=4)
set(AUTUMN_WARNINGS -Wall -Wextra -Werror)
set(AUTUMN_OBJC_FLAGS -fobjc-runtime=gnustep-2.2 -fblocks -fexceptions -fobjc-exceptions)

include(cmake/ObjCLinking.cmake)

# The build folder has the shape of an installed tree, so the tools work the same in both.
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/include ${PROJECT_BINARY_DIR}/include SYMBOLIC)
install(DIRECTORY include/ DESTINATION include)

# CMake has one compiler for each language, so what our own driver compiles needs a rule of its own.
# The flags follow the two paths.
function(add_object_by_driver object source)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(ABSOLUTE_PATH object BASE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
    separate_arguments(flags UNIX_COMMAND "${CMAKE_OBJC_FLAGS} ${CMAKE_OBJC_FLAGS_${type}}")
    get_directory_property(options COMPILE_OPTIONS)
    add_custom_command(OUTPUT ${object}
        COMMAND $<TARGET_FILE:autumn-cc> ${flags} ${options} ${ARGN} -MD -MF ${object}.d -c ${source}
            -o ${object}
        DEPENDS ${source} autumn-cc autumn-barriers autumn-inliner DEPFILE ${object}.d VERBATIM)
endfunction()

add_subdirectory(src)
add_subdirectory(tools)
include(cmake/Install.cmake)
include(cmake/Package.cmake)
if(AUTUMN_TESTS)
    enable_language(OBJCXX)
    enable_testing()
    add_subdirectory(tests)
endif()
