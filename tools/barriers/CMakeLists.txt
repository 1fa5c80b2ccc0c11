set(known ${CMAKE_CURRENT_SOURCE_DIR}/known_functions.txt)
set_source_files_properties(embedded.S PROPERTIES OBJECT_DEPENDS "${known}"
    COMPILE_DEFINITIONS "KNOWN_PATH=\"${known}\"")
embed_fast_paths(collector)
embed_fast_paths(collector _TSAN -DAUTUMN_FOR_THREAD_SANITIZER)

add_executable(autumn-barriers
    bases.c breakpoints.c calls.c choice.c embedded.S entries.c fast_paths.c known.c main.c marking.c
    renames.c stage.c stores.c thread_locals.c thunks.c values.c variables.c)
target_link_libraries(autumn-barriers PRIVATE tools_inliner)
set_target_properties(autumn-barriers PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/autumn)
install(TARGETS autumn-barriers DESTINATION lib/autumn)
