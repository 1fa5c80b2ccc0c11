# gdb looks for a library's script beside it, under its name.
get_target_property(version objc SOVERSION)
set(loader ${PROJECT_BINARY_DIR}/lib/libobjc.so.${version}-gdb.py)
configure_file(load.py ${loader} COPYONLY)
install(FILES ${loader} DESTINATION lib)

file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} autumn_gdb/*.py)
foreach(module IN LISTS modules)
    configure_file(${module} ${PROJECT_BINARY_DIR}/lib/autumn/${module} COPYONLY)
endforeach()
install(FILES ${modules} DESTINATION lib/autumn/autumn_gdb)
