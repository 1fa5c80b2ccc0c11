# The same programs on the gnustep-base in FOUNDATION_PREFIX, with this build's runtime under it.
# shellcheck source=../support/foundation.sh disable=SC2154
source "$(dirname "$0")/../support/foundation.sh"

export LD_LIBRARY_PATH=$AUTUMN_PREFIX/lib TSAN_OPTIONS=atexit_sleep_ms=0

# build FIXTURE FLAG...
build() {
    "$CLANG" -fobjc-runtime=gnustep-2.2 -fblocks -fexceptions -fobjc-exceptions -fobjc-weak \
        -D_GNU_SOURCE -DGNUSTEP -gdwarf-4 "-I$foundation/include" -idirafter "$AUTUMN_PREFIX/include" \
        "-I$support" "${how[@]}" "${@:2}" "$here/fixtures/$1" "-L$AUTUMN_PREFIX/lib" \
        "-L$foundation/lib" "-Wl,-rpath,$foundation/lib" -lgnustep-base -lobjc -o program
}

# Debian 12's valgrind reports the dynamic linker's own strncmp in any program that uses iconv.
printf '{\n linker\n Memcheck:Addr8\n fun:strncmp\n fun:is_dst\n}\n' >linker.supp

for options in '-fno-objc-arc -O0' '-fobjc-arc -O2'; do
    read -ra how <<<"$options"
    build memory.m -fsanitize=address
    ./program || fail "AddressSanitizer, with $options"
    for error in freed_{ivar,message,retain}; do
        ASAN_OPTIONS=symbolize=0 fails_with heap-use-after-free ./program "$error"
    done

    build memory.m
    memcheck=(valgrind -q --error-exitcode=1 --leak-check=full --suppressions=linker.supp ./program)
    "${memcheck[@]}" || fail "valgrind, with $options"
    fails_with "inside a block of size 24 free'd" "${memcheck[@]}" freed_ivar

    build threads.m -fsanitize=thread
    ./program || fail "ThreadSanitizer, with $options"
    fails_with 'data race' ./program race
done
