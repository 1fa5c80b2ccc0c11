embed_fast_paths(objects)
add_library(tools_inliner STATIC embedded.S heat.c inliner.c sends.c sites.c)
target_link_libraries(tools_inliner PUBLIC tools_ir)

add_library(tools_plugin OBJECT plugin.cpp)
target_compile_features(tools_plugin PRIVATE cxx_std_17)
target_compile_options(tools_plugin PRIVATE -fno-rtti)
target_link_libraries(tools_plugin PUBLIC tools_ir)

add_library(autumn-inliner MODULE)
target_link_libraries(autumn-inliner PRIVATE tools_inliner)
add_library(autumn-before-lto MODULE before_lto.c)
foreach(plugin autumn-inliner autumn-before-lto)
    target_link_libraries(${plugin} PRIVATE tools_plugin)
    target_link_options(${plugin} PRIVATE LINKER:--exclude-libs,ALL)
    set_target_properties(${plugin} PROPERTIES PREFIX "" INSTALL_RPATH_USE_LINK_PATH ON
        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/autumn)
    install(TARGETS ${plugin} DESTINATION lib/autumn)
endforeach()
# Whatever compiles with the one may need the other.
add_dependencies(autumn-inliner autumn-before-lto)
