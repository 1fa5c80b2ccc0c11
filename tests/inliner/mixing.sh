# Callers and callees from plain clang and from autumn-cc keep the return handshake, in each pairing.
# shellcheck disable=SC2154 source=../support/tools.sh
source "$(dirname "$0")/../support/tools.sh"

sources=$here/../objects/return_handshake
ways=(plain unoptimised hot all)

# build_each_way LANGUAGE FLAG...
build_each_way() {
    local way part compiler
    for way in "${ways[@]}"; do
        case $way in
        plain) compiler=("${compile[@]}" -O2) ;;
        unoptimised) compiler=("${compile[@]}" -O0) ;;
        *) compiler=(autumn-cc -O2 "--inline=$way" -D_GNU_SOURCE "-I$support") ;;
        esac
        for part in callee caller; do
            "${compiler[@]}" "${@:2}" -fobjc-arc -c -x "$1" "$sources/$part.m" -o "$part.$way.o"
        done
        "${compiler[@]}" "${@:2}" -c "$sources/manual.m" -o "manual.$way.o"
    done
}

check_pairings() {
    local callee caller manual
    build_each_way "$@"
    for callee in "${ways[@]}"; do
        for caller in "${ways[@]}"; do
            # Without a tail call in the callee, one result goes through the pool.
            [[ $callee != unoptimised || $caller == unoptimised ]] || continue
            for manual in plain all; do
                autumn-c++ "${@:2}" "callee.$callee.o" "caller.$caller.o" "manual.$manual.o" \
                    -framework Foundation -o handshake
                ./handshake || fail "callee $callee, caller $caller, manual $manual, with $*"
            done
        done
    done
}

check_pairings objective-c
mentions autumn_this_local nm caller.all.o
omits objc_retainAutoreleasedReturnValue nm caller.all.o
check_pairings objective-c++
ways=(plain all)
check_pairings objective-c -fno-pie -no-pie -Wno-unused-command-line-argument
check_pairings objective-c "$branch_protection" -fstack-protector-all -fno-omit-frame-pointer -g
check_pairings objective-c -fobjc-runtime=gnustep-2.0 -fPIC
