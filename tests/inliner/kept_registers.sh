# LLVM 19 may drop a frame of one word with `pop %rcx`, even in a function that promised to keep that
# register. So in each such function, of the library and of an image, every pop must match a push.
# shellcheck disable=SC2154 source=../support/tools.sh
source "$(dirname "$0")/../support/tools.sh"

# check_pops FILE FUNCTION
check_pops() {
    objdump --no-show-raw-insn "--disassemble=$2" "$1" >code
    grep -q "<$2>:" code || fail "$1 lacks $2"
    awk '$2 == "push" { pushed[$3] = 1 } $2 == "pop" && !($3 in pushed) { exit 1 }' code ||
        fail "$2 in $1 pops what it did not push: $(cat code)"
}

mapfile -t slow_paths < <(sed -nE 's/^OFF_THE_PATH .*[ *](\w+)\(.*/\1/p' \
    "$checkout/src/collector/compiled.h")
((${#slow_paths[@]} > 0)) || fail "no slow paths were found"
for function in "${slow_paths[@]}" will_store_slow; do
    check_pops "$AUTUMN_PREFIX/lib/libobjc.so" "$function"
    check_pops "$AUTUMN_PREFIX/checked/libobjc.so" "$function"
done

autumn-cc -O2 -fobjc-arc -fPIC -c "$here/../objects/return_handshake/caller.m" "-I$support"
autumn-cc -O2 "-I$support" -shared -fPIC -o a.out caller.o "$here/argument_registers.m" -framework Foundation
for function in any_find any_find_super any_find_super_slow counted_find_and_expect; do
    check_pops a.out "autumn_$function"
done

# Passes that run later leave the finders as they are.
autumn-cc -O2 -fsanitize-coverage=func,trace-pc "-I$support" -c "$here/argument_registers.m"
mentions __sanitizer_cov_trace_pc nm argument_registers.o
for function in any_find any_find_super; do
    objdump --reloc "--section=.text.autumn_$function" argument_registers.o >relocations
    mentions "R_${processor^^}" cat relocations
    omits __sanitizer cat relocations
done
