# A class and its category work whichever linker joins them, also after a partial link and with
# unused sections dropped.
#
# gold is left out of the partial links. Its -r clears the "retain" flag of the sections that list
# classes and categories, after which the final link may split or drop them.
# shellcheck source=../support/variants.sh
source "$(dirname "$0")/../support/variants.sh"

check_link() {
    local linker collection
    for linker in bfd gold lld; do
        for collection in --no-gc-sections --gc-sections; do
            program linked "-fuse-ld=$linker" "-Wl,$collection" "$@"
            ./linked || fail "$linker $collection $*"
        done
    done
}

check() {
    build -c -ffunction-sections -fdata-sections "$sources"/{class,category,main}.m
    check_link class.o category.o main.o
    local linker
    for linker in bfd lld; do
        "$("$CLANG" "-print-prog-name=ld.$linker")" -r -o "$linker.o" class.o category.o
        check_link "$linker.o" main.o
        check_link main.o "$linker.o"
    done
}

for_each_variant check
