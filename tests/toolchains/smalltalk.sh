# Smalltalk's library is found by each linker, and works in static programs and under LTO.
# shellcheck disable=SC2154
source "$(dirname "$0")/../support/smalltalk.sh"

auction=("$checkout"/examples/auction/*.{st,m})

# check LINK_ARGUMENT...
check() {
    autumn-cc -O2 "$mode" bidders.o Auction.o -framework Foundation "$@" -o auction
    prints "$(cat "$here/../smalltalk/auction.txt")" ./auction
}

mode=--gc
autumn-cc -c "${auction[@]}"
check -fuse-ld=gold
check -fuse-ld=lld
check -static-pie -lautumn-smalltalk -lgmp
[ -n "${AUTUMN_STRESS:-}" ] || exit 0

for linker in bfd gold lld; do check -static "-fuse-ld=$linker" -lautumn-smalltalk -lgmp; done
for mode in --gc -fobjc-arc; do
    for kind in -flto=full -flto=thin; do
        autumn-cc -O2 "$mode" "$kind" -c "${auction[@]}"
        for linker in bfd gold lld; do check "$kind" "-fuse-ld=$linker"; done
        check "$kind" -fuse-ld=lld -static-pie -lautumn-smalltalk -lgmp
    done
done
