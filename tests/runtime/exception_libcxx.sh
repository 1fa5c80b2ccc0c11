# The Objective-C++ exception tests, which CMake links to libstdc++, also pass with libc++abi.
#
# The one for pthread_exit is left out: with libc++abi, leaving a thread through a catch (...)
# crashes in plain C++ too.
# shellcheck source=../support/variants.sh
source "$(dirname "$0")/../support/variants.sh"

for level in -O0 -O2; do
    variant=("$level" -stdlib=libc++)
    for source in "$here"/exception_{as,flow,thrown_by,uncaught}_cxx.mm; do
        program test "$source" -lc++ -lc++abi
        ./test || fail "$source at $level"
    done
done
