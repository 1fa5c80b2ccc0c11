embed_fast_paths(objects)
add_library(tools_inliner STATIC embedded.S heat.c inliner.c sends.c sites.c)
target_link_libraries(tools_inliner PUBLIC tools_ir)

add_library(autumn-inliner MODULE plugin.cpp)
target_compile_features(autumn-inliner PRIVATE cxx_std_17)
target_compile_options(autumn-inliner PRIVATE -fno-rtti)
target_link_libraries(autumn-inliner PRIVATE tools_inliner)
target_link_options(autumn-inliner PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(autumn-inliner PROPERTIES PREFIX "" INSTALL_RPATH_USE_LINK_PATH ON
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/autumn)
install(TARGETS autumn-inliner DESTINATION lib/autumn)
