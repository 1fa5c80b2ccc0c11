# autumn-cc --gc serves as the compiler under make, CMake and autoconf.
# shellcheck shell=bash
source "$(dirname "$0")/../support/collecting.sh"

export CC='autumn-cc --gc' OBJC='autumn-cc --gc'

make --silent list CFLAGS='-Werror -O2' LDLIBS=-lgc
prints $sum ./list

cp "$fixtures/collected_objects.m" objects.m
cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.25)
project(Client C OBJC)
add_compile_options(-Wall -Werror)
add_library(store SHARED store.c)
add_executable(list list.c)
target_link_libraries(list store gc)
add_executable(objects objects.m)
target_link_libraries(objects "-framework Foundation")
END
mentions 'The C compiler identification is Clang' cmake -G Ninja -B client
cmake --build client
prints $sum client/list
prints collected client/objects
has_barriers client/libstore.so
mentions 'no work to do' cmake --build client

cat >configure.ac <<'END'
AC_INIT([client], [1])
AC_PROG_CC
AC_CHECK_HEADER([gc.h], [], [AC_MSG_ERROR([no header])])
AC_CHECK_LIB([gc], [GC_malloc], [], [AC_MSG_ERROR([no collector])])
AC_CHECK_FUNC([GC_absent], [AC_MSG_ERROR([anything links])])
AC_OUTPUT
END
autoconf
mentions 'GC_malloc in -lgc... yes' ./configure
