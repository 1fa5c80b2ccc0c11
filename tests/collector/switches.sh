# Each switch has its effect, takes each documented spelling, and refuses any other value.
source "$(dirname "$0")/support/script.sh"

collected -O2 -o program "$sources/program.c"

# holds CONDITION WORK SWITCH...: the condition is on the figures that the program prints.
holds() {
    local figures
    figures=$(env "${@:3}" ./program "$2") || fail "${*:2}"
    read -ra figures <<<"$figures"
    (declare -i "${figures[@]}" && (($1))) || fail "${*:2}: $1 does not hold for ${figures[*]}"
}

holds 'local > 0 && young + full == 0 && is_local' local
for off in 0 no false; do
    holds 'local == 0 && young > 0 && !is_local' local "AUTO_USE_TLC=$off"
done
for on in 1 yes true ""; do
    holds 'local > 0 && is_local' local "AUTO_USE_TLC=$on"
    holds 'young == 0 && full > 1' shared "AUTO_DISABLE_GENERATIONAL=$on"
done
holds 'young > full' shared AUTO_DISABLE_GENERATIONAL=no

# The work lets 64 MB escape.
holds 'young + full == 0' shared AUTO_COLLECTION_THRESHOLD=1G
for size in 16M 16384K 16777216; do
    holds 'young + full >= 3 && young + full <= 5' shared "AUTO_COLLECTION_THRESHOLD=$size"
done
holds 'young + full >= 24' shared AUTO_COLLECTION_THRESHOLD=1M
holds 'full >= 4 && young <= 2 * (full + 1)' shared AUTO_COLLECTION_{THRESHOLD=2M,RATIO=2}
holds 'young >= 10 && young > 4 * full' shared AUTO_COLLECTION_{THRESHOLD=2M,RATIO=1K}

# The work has a chain of 20 ordered finalizers, which takes a round for each.
holds 'full == 8 && finalized <= 8' chain
holds 'full == 3 && finalized <= 3' chain AUTO_EXHAUSTIVE_COLLECTION_LIMIT=3
holds 'finalized == 20' chain AUTO_EXHAUSTIVE_COLLECTION_LIMIT=0

holds '!scribbled' freed
for name in AUTO_DIRTY_ALL_DELETED MallocScribble; do holds 'scribbled == 3' freed "$name=1"; done

# The work makes 1,000 allocations on each of two threads.
holds 'local + young + full == 0' few AUTUMN_GC_EVERY=0
holds 'young + full == 20 && full > 0' few AUTUMN_GC_EVERY=100
holds 'young + full == 2000' few AUTUMN_GC_EVERY=1

holds 'markers == 1' marking AUTUMN_GC_MARKERS=1
holds 'markers == 3' marking AUTUMN_GC_MARKERS=3

for name in AUTO_LOG_COLLECTIONS AUTO_LOG_ALL; do
    env "$name=1" ./program kinds >/dev/null 2>log
    [ "$(grep -c '^autumn: ' log)" -ge 6 ] || fail "$name: $(cat log)"
    [ "$(head -n 5 log | grep -c young)/$(head -n 5 log | grep -c full)" = 3/2 ] ||
        fail "$name: $(cat log)"
    omits autumn: env "$name=0" ./program kinds
done

refuses() {
    local value
    for value in "${@:2}"; do fails_with "$1" env "$1=$value" ./program few; done
}
for name in AUTO_{USE_TLC,DISABLE_GENERATIONAL,LOG_COLLECTIONS,LOG_ALL,DIRTY_ALL_DELETED} \
    MallocScribble AUTUMN_GC_VERIFY; do
    refuses "$name" 2 maybe "1 " -1
done
for name in AUTO_{COLLECTION_THRESHOLD,COLLECTION_RATIO,EXHAUSTIVE_COLLECTION_LIMIT} \
    AUTUMN_GC_{EVERY,MARKERS,LIMIT}; do
    refuses "$name" "" many -1 1.5 4X 4KK K 99999999999999999999 99999999999G
done
refuses AUTUMN_GC_MARKERS 0 1G
