# Full and thin LTO work in each memory mode, with each linker. lld also puts fast paths in line.
source "$(dirname "$0")/support/script.sh"

link() { in_mode "$mode" -O2 "$kind" "$@" main.o part.o -framework Foundation -o program; }

is_bitcode() { [ "$(head -c 2 "$1")" = BC ]; }

for kind in -flto=full -flto=thin; do
    for mode in "${modes[@]}"; do
        in_mode "$mode" -O2 "$kind" -c "$parts"/{main,part}.m
        next_linkers
        [ "$mode" != arc ] || linkers=(bfd gold lld)
        for linker in "${linkers[@]}"; do
            echo "$kind $mode $linker"
            link "-fuse-ld=$linker"
            runs_in_mode "$mode" ./program
            case $mode.$linker in
            gc.* | dual.*) ! is_bitcode main.o || fail "barriers were left to the linker" ;;
            *.lld) is_bitcode main.o && mentions autumn_check_layout nm program ;;
            *) is_bitcode main.o && omits autumn_check_layout nm program ;;
            esac
        done
    done

    mode=arc
    in_mode arc -O2 "$kind" --inline=all -c "$parts"/{main,part}.m
    link -fuse-ld=lld -static
    prints counted ./program
    link -fuse-ld=lld --inline=none
    omits autumn_check_layout nm program
    in_mode arc -O2 "$kind" --inline=none -c "$parts"/{main,part}.m
    link -fuse-ld=lld
    omits autumn_check_layout nm program
    prints counted ./program
done

# The optimiser must keep a result of which the only use is that the runtime retains it.
cat >kept.m <<'END'
#include "part.h"
__attribute__((noinline)) Part *fresh(void) { return part_named(@"kept"); }
int main(void) {
    @autoreleasepool { (void)(__bridge_retained void *)fresh(); }
    return parts_alive != 1;
}
END
in_mode arc -O2 -flto -fuse-ld=lld "-I$parts" kept.m "$parts/part.m" -framework Foundation -o kept
./kept

# ARC's intrinsics are lowered also in a function that is not to be optimised.
in_mode arc -O2 -flto "$here/../inliner/pool_boundaries_arc.m" -framework Foundation -o unoptimised
./unoptimised

# A collected program can take bitcode that holds no pointers.
echo 'int twice(int value) { return 2 * value; }' >twice.c
echo 'int twice(int); int main(void) { return twice(2) != 4; }' >collected.c
autumn-cc -O2 -flto -c twice.c
autumn-cc --gc -O2 -flto -c collected.c
autumn-cc --gc -O2 -flto collected.o twice.o -o collected
./collected
