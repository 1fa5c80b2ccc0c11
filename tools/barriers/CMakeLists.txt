# The stage reads what clang writes, so both must come from one release of LLVM.
string(REGEX MATCH "^[0-9]+" clang_release ${CMAKE_OBJC_COMPILER_VERSION})
find_program(AUTUMN_LLVM_CONFIG NAMES llvm-config-${clang_release} llvm-config REQUIRED)
foreach(folder includedir libdir)
    execute_process(COMMAND ${AUTUMN_LLVM_CONFIG} --${folder} OUTPUT_VARIABLE llvm_${folder}
        OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
endforeach()
find_library(AUTUMN_LLVM_LIBRARY NAMES LLVM-${clang_release} LLVM HINTS ${llvm_libdir})
if(NOT AUTUMN_LLVM_LIBRARY OR NOT EXISTS ${llvm_includedir}/llvm-c/Core.h)
    message(FATAL_ERROR "The barrier stage needs LLVM's headers: install llvm-${clang_release}-dev")
endif()

set(inlined_source ${PROJECT_SOURCE_DIR}/src/collector/inlined.c)
set(inlined ${CMAKE_CURRENT_BINARY_DIR}/inlined.ll)
add_custom_command(OUTPUT ${inlined}
    COMMAND ${CMAKE_OBJC_COMPILER} -std=gnu11 -D_GNU_SOURCE ${AUTUMN_WARNINGS} -O2 -fPIC -fno-plt
        -ftls-model=initial-exec -fno-strict-aliasing -fno-stack-protector -fexceptions
        -I${PROJECT_SOURCE_DIR}/src -I${PROJECT_SOURCE_DIR}/include
        -MD -MF ${inlined}.d -S -emit-llvm ${inlined_source} -o ${inlined}
    COMMAND ${CMAKE_COMMAND} -DFILE=${inlined} -P ${CMAKE_CURRENT_SOURCE_DIR}/neutralize.cmake
    DEPENDS ${inlined_source} neutralize.cmake
    DEPFILE ${inlined}.d
    VERBATIM)

set(known ${CMAKE_CURRENT_SOURCE_DIR}/known_functions.txt)
set_source_files_properties(embedded.S PROPERTIES OBJECT_DEPENDS "${inlined};${known}"
    COMPILE_DEFINITIONS "INLINED_PATH=\"${inlined}\";KNOWN_PATH=\"${known}\"")

add_executable(autumn-barriers
    attributes.c bases.c building.c calls.c choice.c cpu.c embedded.S entries.c fast_paths.c ir.c
    known.c loops.c main.c marking.c renames.c stage.c stores.c table.c thread_locals.c thunks.c
    values.c variables.c)
target_include_directories(autumn-barriers PRIVATE
    ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include)
target_include_directories(autumn-barriers SYSTEM PRIVATE ${llvm_includedir})
target_link_libraries(autumn-barriers PRIVATE tools_common ${AUTUMN_LLVM_LIBRARY})
set_target_properties(autumn-barriers PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/autumn)
install(TARGETS autumn-barriers DESTINATION lib/autumn)
