# The core classes keep alive what passes through them to another thread or to foreign code.
# shellcheck source=../support/script.sh
source "$(dirname "$0")/../support/script.sh"

"${compile[@]}" -Wno-unused-command-line-argument -O2 -c "$here/core_threads/foreign.c"
for level in -O0 -O2; do
    "$AUTUMN_PREFIX/bin/autumn-cc" --gc $level -Wall -Werror "-I$support" "$here/core_threads/main.m" \
        foreign.o -framework Foundation -o program
    AUTO_DIRTY_ALL_DELETED=1 ./program
done
