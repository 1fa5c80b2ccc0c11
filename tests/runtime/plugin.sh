# A library from dlopen brings its classes and categories, also to classes already in use. They are
# reported to the load callback and can be traced to their image.
# shellcheck source=../support/variants.sh
source "$(dirname "$0")/../support/variants.sh"

check() {
    library plugin "$sources/plugin.m"
    program host "$sources/host.m" -rdynamic
    ./host "$scratch/libplugin.so"
}

for_each_variant check
