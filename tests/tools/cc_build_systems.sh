# autumn-cc serves as the compiler under make, CMake and autoconf.
# shellcheck shell=bash
source "$(dirname "$0")/../support/tools.sh"

cp "$fixtures"/{features.m,greeter.c,greeting.mm} .
export CC=autumn-cc OBJC=autumn-cc CXX=autumn-c++ OBJCXX=autumn-c++

# make's built-in rules are enough.
make --silent features.o OBJCFLAGS='-Werror -fobjc-arc -MMD'
make --silent features LDLIBS='-framework Foundation'
prints arc ./features

cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.25)
project(Client C OBJC OBJCXX)
add_compile_options(-Wall -Werror)
link_libraries("-framework Foundation")
add_executable(features features.m)
add_library(greeting STATIC greeting.mm)
add_executable(greeter greeter.c)
target_link_libraries(greeter greeting)
END
mentions 'OBJC compiler identification is Clang' cmake -G Ninja -B client
cmake --build client
prints manual client/features
prints hello client/greeter

cat >configure.ac <<'END'
AC_INIT([client], [1])
AC_PROG_CC
AC_PROG_OBJC
AC_CHECK_FUNC([objc_retain], [], [AC_MSG_ERROR([no runtime])])
AC_CHECK_FUNC([objc_absent], [AC_MSG_ERROR([anything links])])
AC_LANG([Objective C])
AC_CHECK_HEADER([Foundation/Foundation.h], [], [AC_MSG_ERROR([no Foundation])])
AC_OUTPUT
END
autoconf
mentions 'Foundation/Foundation.h... yes' ./configure
