# ThreadSanitizer keeps its shadow where the collector's window is, and the window's address is a
# constant in every barrier. So collected programs that use it get a second pair of libraries.
# They are optimised only a little, to build sooner. With none, their frames keep dead pointers.
function(add_thread_sanitizer_libraries)
    set(folder lib/autumn/thread-sanitizer)
    set(core_objects $<TARGET_OBJECTS:core_plain>)
    foreach(source IN LISTS core_sources)
        cmake_path(GET source FILENAME name)
        add_object_by_driver(${name}.tsan.o ${source} --dual ${core_flags} -O1 -gline-tables-only
            -Xbarriers --thread-sanitizer)
        list(APPEND core_objects ${CMAKE_CURRENT_BINARY_DIR}/${name}.tsan.o)
    endforeach()
    list(APPEND runtime_sources thread_sanitizer/own_calls.c)
    add_runtime(objc_tsan core_tsan ${PROJECT_BINARY_DIR}/${folder})
    target_compile_definitions(objc_tsan PRIVATE AUTUMN_FOR_THREAD_SANITIZER)
    target_compile_options(objc_tsan PRIVATE -O1 -gline-tables-only)
    target_link_options(objc_tsan PRIVATE
        LINKER:--wrap=memset,--wrap=memcpy,--wrap=memmove,--wrap=calloc)
    install(TARGETS objc_tsan core_tsan LIBRARY DESTINATION ${folder})

    # For scripts/stress/checkers: the checked runtime, with the sanitizer inside it.
    if(NOT AUTUMN_TESTS)
        return()
    endif()
    list(POP_BACK runtime_sources)
    add_runtime(objc_instrumented core_instrumented ${PROJECT_BINARY_DIR}/instrumented)
    target_compile_definitions(objc_instrumented PRIVATE AUTUMN_FOR_THREAD_SANITIZER AUTUMN_CHECKED)
    target_compile_options(objc_instrumented PRIVATE -O1 -gline-tables-only -fsanitize=thread)
    target_link_options(objc_instrumented PRIVATE LINKER:-z,undefs)
    set_target_properties(objc_instrumented core_instrumented PROPERTIES EXCLUDE_FROM_ALL ON)
endfunction()

if(NOT CMAKE_CROSSCOMPILING)
    add_thread_sanitizer_libraries()
endif()
