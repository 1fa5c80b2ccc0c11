# The tools work on what clang makes, so all must come from one release of LLVM.
string(REGEX MATCH "^[0-9]+" clang_release ${CMAKE_OBJC_COMPILER_VERSION})
find_program(AUTUMN_LLVM_CONFIG NAMES llvm-config-${clang_release} llvm-config REQUIRED)
foreach(folder bindir includedir libdir)
    execute_process(COMMAND ${AUTUMN_LLVM_CONFIG} --${folder} OUTPUT_VARIABLE llvm_${folder}
        OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
endforeach()
find_program(AUTUMN_LLVM_AS llvm-as HINTS ${llvm_bindir} REQUIRED)
find_library(AUTUMN_LLVM_LIBRARY NAMES LLVM-${clang_release} LLVM HINTS ${llvm_libdir})
if(NOT AUTUMN_LLVM_LIBRARY OR NOT EXISTS ${llvm_includedir}/llvm-c/Core.h)
    message(FATAL_ERROR "autumn-cc needs LLVM's headers: install llvm-${clang_release}-dev")
endif()

target_compile_definitions(autumn-cc PRIVATE AUTUMN_LLD="${llvm_bindir}/ld.lld")

add_library(tools_ir STATIC attributes.c building.c cpu.c ir.c linking.c loops.c table.c)
target_include_directories(tools_ir PUBLIC ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include)
target_include_directories(tools_ir SYSTEM PUBLIC ${llvm_includedir})
target_link_libraries(tools_ir PUBLIC tools_common ${AUTUMN_LLVM_LIBRARY})

# Compiles src/LAYER/inlined.c to inlined.bc in the current folder, for embedded.S to include.
# A second argument is added to the names, and a third to the flags.
function(embed_fast_paths layer)
    list(POP_FRONT ARGN suffix)
    set(source ${PROJECT_SOURCE_DIR}/src/${layer}/inlined.c)
    set(stem ${CMAKE_CURRENT_BINARY_DIR}/inlined${suffix})
    set(neutralize ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/neutralize.cmake)
    add_custom_command(OUTPUT ${stem}.bc
        COMMAND ${CMAKE_OBJC_COMPILER} -std=gnu11 -D_GNU_SOURCE ${AUTUMN_WARNINGS} -O2 -fPIC
            -fno-plt -ftls-model=initial-exec -fno-strict-aliasing -fno-stack-protector -fblocks
            -fexceptions -I${PROJECT_SOURCE_DIR}/src -I${PROJECT_SOURCE_DIR}/include
            ${ARGN} -MD -MF ${stem}.d -MQ ${stem}.bc -S -emit-llvm ${source} -o ${stem}.ll
        COMMAND ${CMAKE_COMMAND} -DFILE=${stem}.ll -P ${neutralize}
        COMMAND ${AUTUMN_LLVM_AS} ${stem}.ll -o ${stem}.bc
        DEPENDS ${source} ${neutralize} DEPFILE ${stem}.d VERBATIM)
    set_property(SOURCE embedded.S APPEND PROPERTY OBJECT_DEPENDS ${stem}.bc)
    set_property(SOURCE embedded.S APPEND PROPERTY COMPILE_DEFINITIONS
        "INLINED_PATH${suffix}=\"${stem}.bc\"")
endfunction()
