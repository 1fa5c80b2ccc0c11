# CMake 3.25 does not know how to give a soname or an rpath when it links Objective-C on Linux.
# These go in the cache so that every folder of a project sees them.
foreach(language OBJC OBJCXX)
    set(CMAKE_SHARED_LIBRARY_SONAME_${language}_FLAG "${CMAKE_SHARED_LIBRARY_SONAME_C_FLAG}"
        CACHE INTERNAL "")
    foreach(kind SHARED_LIBRARY EXECUTABLE)
        foreach(part FLAG FLAG_SEP)
            set(CMAKE_${kind}_RUNTIME_${language}_${part} "${CMAKE_SHARED_LIBRARY_RUNTIME_C_${part}}"
                CACHE INTERNAL "")
        endforeach()
    endforeach()
endforeach()
