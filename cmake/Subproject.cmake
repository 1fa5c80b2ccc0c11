# Under add_subdirectory or FetchContent, Autumn is a build of its own, which the project then uses
# as it would an installation. So neither sees the other's compilers, flags or target names.
set(AUTUMN_CMAKE_ARGS "" CACHE STRING "Further arguments with which to configure Autumn")
set(tree ${CMAKE_CURRENT_BINARY_DIR}/tree)

execute_process(COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/scripts/install-packages --check build
    RESULT_VARIABLE status ERROR_VARIABLE advice)
if(NOT status EQUAL 0)
    message(WARNING "Autumn may not build:\n${advice}")
endif()
# With the final rpaths, since the project may install the libraries by copying them.
execute_process(COMMAND ${CMAKE_COMMAND} --preset release -S ${CMAKE_CURRENT_SOURCE_DIR} -B ${tree}
        -DAUTUMN_TESTS=OFF -DCMAKE_BUILD_WITH_INSTALL_RPATH=ON ${AUTUMN_CMAKE_ARGS}
    RESULT_VARIABLE status OUTPUT_VARIABLE log ERROR_VARIABLE log)
if(NOT status EQUAL 0)
    message(FATAL_ERROR "Autumn could not be configured:\n${log}")
endif()

include(${tree}/lib/cmake/Autumn/AutumnConfig.cmake)
set_target_properties(Autumn::runtime Autumn::core PROPERTIES IMPORTED_GLOBAL ON)
get_target_property(runtime Autumn::runtime IMPORTED_LOCATION)
get_target_property(core Autumn::core IMPORTED_LOCATION)
add_custom_target(autumn_build COMMAND ${CMAKE_COMMAND} --build ${tree}
    BYPRODUCTS ${runtime} ${core} COMMENT "Building Autumn" USES_TERMINAL VERBATIM)
add_dependencies(Autumn::runtime autumn_build)
add_dependencies(Autumn::core autumn_build)
