# `make package`: a tarball of the tree, and a Debian package that keeps it in /usr/lib/autumn.
set(CPACK_PACKAGE_CONTACT "The Autumn authors <maintainer@autumn.invalid>"
    CACHE STRING "The maintainer that the Debian package names")
set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_NAME autumn)
set(CPACK_PACKAGE_FILE_NAME autumn-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Objective-C runtime with ARC and a garbage collector")
set(CPACK_PACKAGE_DESCRIPTION "\
Autumn runs Objective-C that clang builds for the gnustep-2.0 and 2.2 ABI,
with manual counts, ARC or a concurrent collector. The collector also serves
C programs that were written for Boehm's.

This package has the runtime, the core classes, their headers, the compiler
driver autumn-cc, which also compiles Smalltalk, and the command autumn.")
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/debian/settings.cmake)
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_RELEASE 1)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
string(REGEX MATCH "^[0-9]+" clang_release ${CMAKE_OBJC_COMPILER_VERSION})
set(CPACK_DEBIAN_PACKAGE_DEPENDS clang-${clang_release})
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "cmake, gdb, graphviz, libffi-dev, libgmp-dev, libutf8proc-dev, pkgconf")
set(CPACK_AUTUMN_TRIPLET ${CMAKE_LIBRARY_ARCHITECTURE})
include(CPack)
