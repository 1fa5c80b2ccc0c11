file(GLOB sources CONFIGURE_DEPENDS *.c)
add_tool_on_libclang(autumn-smalltalk ${sources} ../ir/table.c)
target_link_libraries(autumn-smalltalk PRIVATE utf8proc)
