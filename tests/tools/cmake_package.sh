# A CMake project gets each mode from a moved tree, and can take Autumn's sources instead.
# shellcheck shell=bash
source "$(dirname "$0")/../support/tools.sh"

# The project's own C compiler need not be clang.
export CC=gcc OBJC=$CLANG
install_in prefix
moved="$scratch/déjà vu"
mv prefix "$moved"
cmake -G Ninja -S "$fixtures/client" -B 'out put' "-DCMAKE_PREFIX_PATH=$moved"
"$fixtures/client/check" "$scratch/out put"
mentions "libobjc.so.4.6 => $moved/lib/" ldd 'out put/arc'
mentions 'ninja: no work' cmake --build 'out put'

# configure LINE...: configures a project of those lines and the program `list`.
configure() {
    printf '%s\n' 'cmake_minimum_required(VERSION 3.25)' 'project(Small C)' \
        "add_executable(list \"$fixtures/collected.c\")" "$@" >CMakeLists.txt
    cmake -G Ninja -B small "-DCMAKE_PREFIX_PATH=$AUTUMN_PREFIX"
}
find='find_package(Autumn REQUIRED)'
fails_with 'usage: autumn_set_mode' configure "$find" 'autumn_set_mode(list GC)'
fails_with 'cannot also be ARC' configure "$find" "$find" 'autumn_set_mode(GC list)' \
    'autumn_set_mode(ARC list)'

# Code for the collector must never be built without its barriers.
configure "$find" 'autumn_set_mode(GC list)' 'set_property(TARGET list PROPERTY C_COMPILER_LAUNCHER)'
fails_with --gc cmake --build small

# Only the plan, since the build takes a minute. scripts/stress/bare-debian carries it out.
configure "add_subdirectory(\"$checkout\" autumn)" 'autumn_set_mode(GC list)'
mentions "--build $scratch/small/autumn/tree" ninja -C small -t commands \
    "CMakeFiles/list.dir$fixtures/collected.c.o"
mentions 'AUTUMN_TESTS:BOOL=OFF' cat small/autumn/tree/CMakeCache.txt
