# A subclass keeps working, without a rebuild, when its library's superclass grows or shrinks.
# shellcheck source=../support/variants.sh
source "$(dirname "$0")/../support/variants.sh"

check() {
    library base "$sources/base.m"
    program heir "$sources/heir.m" -lbase
    ./heir
    for padding in 1 20 1003; do
        library base "$sources/base.m" -DPADDING=$padding
        ./heir
    done
}

for_each_variant check
