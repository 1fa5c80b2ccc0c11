# Makes the staged tree known in the system's folders. Its headers and libraries stay out of them:
# there, objc/*.h, Block.h and libobjc.so would clash with or hide those of Debian's packages.
set(usr ${CPACK_TEMPORARY_DIRECTORY}/usr)
set(tree ${usr}/lib/autumn)
file(MAKE_DIRECTORY ${usr}/bin ${usr}/lib/cmake)

file(GLOB commands RELATIVE ${tree}/bin ${tree}/bin/*)
foreach(command IN LISTS commands)
    file(CREATE_LINK ../lib/autumn/bin/${command} ${usr}/bin/${command} SYMBOLIC)
endforeach()
file(CREATE_LINK ../autumn/lib/cmake/Autumn ${usr}/lib/cmake/Autumn SYMBOLIC)

# Copies, since pkg-config takes ${pcfiledir} from a link and not from what it points to.
file(GLOB modules RELATIVE ${tree}/lib/pkgconfig ${tree}/lib/pkgconfig/*)
foreach(module IN LISTS modules)
    file(READ ${tree}/lib/pkgconfig/${module} text)
    string(REPLACE "\${pcfiledir}/../.." ${CPACK_PACKAGING_INSTALL_PREFIX} text "${text}")
    file(WRITE ${usr}/lib/${CPACK_AUTUMN_TRIPLET}/pkgconfig/${module} "${text}")
endforeach()

file(RENAME ${tree}/share ${usr}/share)
set(documents ${usr}/share/doc/autumn)
file(RENAME ${documents}/LICENSE ${documents}/copyright)
file(RENAME ${documents}/CHANGELOG.md ${documents}/changelog)
string(TIMESTAMP now "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE ${documents}/changelog.Debian "\
autumn (${CPACK_PACKAGE_VERSION}-${CPACK_DEBIAN_PACKAGE_RELEASE}) unstable; urgency=medium

  * Built from Autumn's sources by \"make package\".

 -- ${CPACK_PACKAGE_CONTACT}  ${now}
")
file(GLOB pages ${usr}/share/man/man1/*)
execute_process(COMMAND gzip -9 --no-name ${pages} ${documents}/changelog
    ${documents}/changelog.Debian COMMAND_ERROR_IS_FATAL ANY)
configure_file(${CMAKE_CURRENT_LIST_DIR}/lintian-overrides ${usr}/share/lintian/overrides/autumn
    COPYONLY NO_SOURCE_PERMISSIONS)
