# Which code gets fast paths, and what that ties it to.
# shellcheck disable=SC2154
# shellcheck source=../support/tools.sh
source "$(dirname "$0")/../support/tools.sh"

loop=$here/support/loop.m

# builds_and_runs FLAG...
builds_and_runs() {
    autumn-cc -fobjc-arc "$@" -Qunused-arguments -c "$loop" -o loop.o
    autumn-cc "$@" loop.o -framework Foundation -o loop
    prints 1000 ./loop
}

has_fast_paths() {
    builds_and_runs "$@"
    mentions autumn_check_layout nm loop
}

has_none() {
    builds_and_runs "$@"
    omits autumn_ nm loop
}

has_fast_paths -O1
has_fast_paths -O2
has_fast_paths -O3 -march=native -ffast-math -ffunction-sections -Wl,--gc-sections -fuse-ld=lld
has_fast_paths -O2 -flto -fno-lto
has_fast_paths -O2 -save-temps
AUTUMN_CLANG=$(basename "$CLANG") has_fast_paths -O2
has_none -O0
has_none -Os
has_none -O2 --inline=none
has_none -O2 -femulated-tls
has_none -O2 -fsanitize=address
fails_with "'--inline=' takes hot, all or none, not 'some'" autumn-cc --inline=some -c "$loop"

# Another clang could not load the plug-in.
printf '#!/bin/sh\nexec "%s" "$@"\n' "$CLANG" >other-clang
chmod +x other-clang
AUTUMN_CLANG=$scratch/other-clang has_none -O2

# Code that the fast paths do not suit is left as clang made it.
echo 'int twice(int value) { return 2 * value; }' >plain.c
autumn-cc -O2 -c plain.c
omits autumn nm plain.o
echo 'void *objc_retain(void *); void *keep(void *object) { return objc_retain(object); }' >keep.c
autumn-cc -O2 -m32 -c keep.c
omits autumn nm keep.o
autumn-cc -O2 --inline=all -c keep.c
mentions autumn_this_local nm keep.o

autumn-cc -O2 -emit-llvm -fobjc-arc -c "$loop" -o loop.bc
autumn-cc -O2 --inline=none -c loop.bc -o loop.o
omits autumn nm loop.o

# A program's own functions still bind lazily, and its own arithmetic keeps its liberties.
echo 'void objc_hook(void); void call(void) { objc_hook(); }' >hook.c
autumn-cc -O2 -fPIC -c hook.c
mentions PLT32 readelf --relocs hook.o
plugin=-fpass-plugin=$AUTUMN_PREFIX/lib/autumn/autumn-inliner.so
autumn-cc -O2 -g -ffast-math -fobjc-arc -S -emit-llvm "$plugin" -Xclang -default-function-attr \
    -Xclang autumn-inline-all -fverify-intermediate-code "$loop" -o loop.ll
mentions autumn_this_local cat loop.ll
omits 'fp-math"="false"' cat loop.ll
autumn-cc -O2 --inline=all -fverify-intermediate-code "-I$support" -c "$here/flattening.m"

for mode in --gc --dual; do
    autumn-cc -O2 "$mode" "$loop" -framework Foundation -o loop
    prints 1000 ./loop
    mentions autumn_any_find nm loop
    autumn-cc -O2 "$mode" --inline=none "$loop" -framework Foundation -o loop
    omits autumn_check_layout nm loop
done

# The loader names an image that was built for another layout, though its other parts are current.
cat >stale.c <<'END'
void autumn_check_layout(unsigned version, const void *image);
__attribute__((constructor)) static void check(void) { autumn_check_layout(0, check); }
END
autumn-cc -O2 --inline=all -shared -fPIC keep.c stale.c -o 'libstale é.so'
autumn-cc -O2 -fobjc-arc "$loop" -Wl,--no-as-needed "$scratch/libstale é.so" -framework Foundation
fails_with "libstale é.so has fast paths for version 0 of the runtime's layout" ./a.out

# However many object files there are, an image checks once and has one copy of what they share.
sed 's/keep/hold/' keep.c >hold.c
autumn-cc -O2 --inline=all -shared -fPIC keep.c hold.c -o libboth.so
[ "$(objdump -d libboth.so | grep -c 'call.*autumn_check_layout')" -eq 1 ] || fail "checks"
omits autumn_ nm -D --defined-only libboth.so

# The budget holds in a large file, and a function that is marked as hot is outside it.
{
    echo '#import <Foundation/Foundation.h>'
    for i in $(seq 300); do
        echo "id each$i(NSArray *all) { id last; for (id one in all) last = [one self]; return last; }"
    done
} >large.m
code_size() { size -A "$1" | awk '/^\.text/ { sum += $2 } END { print sum }'; }
"${compile[@]}" -O2 -fobjc-arc -c large.m -o plain.o
autumn-cc -O2 -fobjc-arc -c large.m -o hot.o
autumn-cc -O2 -fobjc-arc --inline=all -c large.m -o all.o
sed 's/^id each/__attribute__((hot)) &/' large.m >marked.m
autumn-cc -O2 -fobjc-arc -c marked.m
((10 * $(code_size hot.o) <= 13 * $(code_size plain.o))) || fail "the budget was exceeded"
(($(code_size all.o) > 2 * $(code_size plain.o))) || fail "--inline=all did too little"
(($(code_size marked.o) > 2 * $(code_size plain.o))) || fail "hot functions got too little"
