file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_tool_on_libclang(autumn-migrate ${sources})
target_link_libraries(autumn-migrate PRIVATE pthread)
