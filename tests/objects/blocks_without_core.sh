# A C program that uses blocks needs only the runtime: no root class and no Objective-C image.
# shellcheck source=../support/variants.sh
source "$(dirname "$0")/../support/variants.sh"

check() {
    link_without_core -o blocks "$here/blocks_in_c.c"
    ./blocks || fail "${variant[*]}"
}

for_each_variant check
