# What settles the mode of a process, and that it then stays settled.
source "$(dirname "$0")/support/script.sh"

library gc
library dual
in_mode dual "$parts/host.m" -framework CoreFoundation -o dual-host
"$CLANG" "${common_flags[@]}" "$parts/plain_host.c" -o c-host

for value in NO ''; do
    OBJC_DISABLE_GC=$value prints collected ./dual-host collected dual/libpart.so
    OBJC_DISABLE_GC=$value prints collected ./c-host collected gc/libpart.so
done
for value in yes 1 'YES '; do
    for command in './dual-host none dual/libpart.so' './c-host none '{dual,gc}/libpart.so; do
        # shellcheck disable=SC2086 # A command and its arguments.
        OBJC_DISABLE_GC=$value stops "OBJC_DISABLE_GC is '$value'" 'YES or NO' -- $command
    done
done
stops OBJC_DISABLE_GC gc/libpart.so -- disabled ./c-host none gc/libpart.so

# Plain C is enough to settle it, in either order.
echo 'int main(void) { return 0; }' >empty.c
for mode in gc dual; do in_mode "$mode" -shared -fPIC empty.c -o "libempty-$mode.so"; done
prints collected ./c-host collected ./libempty-gc.so dual/libpart.so
stops 'gc/libpart.so requires the collector' libempty-dual.so -- \
    ./c-host none ./libempty-dual.so gc/libpart.so
stops 'libempty-gc.so requires the collector' libautumn-core.so -- \
    ./c-host none dual/libpart.so ./libempty-gc.so
# A library's `main` is not the program's.
prints counted ./c-host counted ./libempty-dual.so dual/libpart.so

in_mode gc empty.c -o gc-program
stops OBJC_DISABLE_GC 'gc-program requires the collector' -- disabled ./gc-program

# One object file that requires the collector is enough, though `main` is dual.
echo 'int other;' >other.c
in_mode gc -c other.c
in_mode dual empty.c other.o -o mixed-program
prints '' ./mixed-program
stops OBJC_DISABLE_GC 'mixed-program requires the collector' -- disabled ./mixed-program

# Apple's spelling.
mentions '__OBJC_GC__ 1' autumn-cc -fobjc-gc -E -dM empty.c
autumn-cc -fobjc-gc -c empty.c
mentions autumn_gc_load_dual nm --undefined-only empty.o
