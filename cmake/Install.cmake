# What a tree has besides libraries, headers and commands: the CMake package, the manual pages and
# the documents.
include(CMakePackageConfigHelpers)

set(package ${PROJECT_BINARY_DIR}/lib/cmake/Autumn)
get_target_property(runtime_version objc SOVERSION)
get_target_property(core_version core SOVERSION)
configure_file(cmake/AutumnConfig.cmake.in ${package}/AutumnConfig.cmake @ONLY)
configure_file(cmake/ObjCLinking.cmake ${package} COPYONLY)
write_basic_package_version_file(${package}/AutumnConfigVersion.cmake
    COMPATIBILITY SameMajorVersion)
install(DIRECTORY ${package} DESTINATION lib/cmake)
configure_file(cmake/replace-compiler ${PROJECT_BINARY_DIR}/lib/autumn/replace-compiler COPYONLY)
install(PROGRAMS cmake/replace-compiler DESTINATION lib/autumn)

# The pages come from running the commands.
set(pages ${PROJECT_BINARY_DIR}/share/man/man1)
set(writer ${PROJECT_SOURCE_DIR}/scripts/write-manuals)
string(TIMESTAMP today %Y-%m-%d UTC)
add_custom_command(OUTPUT ${pages}/autumn.1
    COMMAND ${writer} ${PROJECT_BINARY_DIR}/bin ${pages} ${today}
    DEPENDS autumn autumn-cc ${writer} ${writer}.awk VERBATIM)
add_custom_target(manuals ALL DEPENDS ${pages}/autumn.1)
install(DIRECTORY ${pages} DESTINATION share/man)

install(FILES README.md CHANGELOG.md CONTRIBUTING.md LICENSE DESTINATION share/doc/autumn)
install(DIRECTORY docs examples DESTINATION share/doc/autumn)
