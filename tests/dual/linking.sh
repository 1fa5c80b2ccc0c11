# A dual archive takes the mode of the program that it joins. The notes that tell the mode outlast
# every linker, the dropping of unused sections, and strip.
source "$(dirname "$0")/support/script.sh"

build() {
    in_mode "$1" "$level" -DPART_IS_LINKED -fPIC -ffunction-sections -fdata-sections -c "${@:2}"
}

# link OUTPUT ARGUMENT...
link() {
    autumn-cc "-fuse-ld=$linker" -Wl,--gc-sections "${@:2}" -framework Foundation -o "$1"
    strip "$1"
}

"$CLANG" "${common_flags[@]}" "$parts/plain_host.c" -o c-host
for level in -O0 -O2; do
    for mode in manual arc gc dual; do build "$mode" "$parts/host.m" -o "$mode.o"; done
    build gc "$parts/part.m" -o gc-part.o
    build dual "$parts/part.m" -o part.o
    ar rcs libpart.a part.o
    for linker in bfd gold lld; do
        for mode in manual arc gc dual; do link "$mode" "$mode.o" libpart.a; done
        prints counted ./manual counted
        prints counted ./arc counted
        prints collected ./gc collected
        prints collected ./dual collected
        prints counted disabled ./dual counted

        link part-first part.o manual.o
        prints counted ./part-first counted
        link fixed-address -no-pie dual.o libpart.a
        prints collected ./fixed-address collected
        prints counted disabled ./fixed-address counted
        link libgc-part.so -shared gc-part.o
        prints collected ./c-host collected ./libgc-part.so
    done
done

in_mode manual -c "$parts/part.m" -o counted-part.o
link mixed dual.o counted-part.o
stops 'mixed holds Objective-C' OBJC_DISABLE_GC=YES -- ./mixed none
prints counted disabled ./mixed counted
