# A C host that knows nothing of the runtime can open a plug-in, use it on a thread, close it, and
# only then let the thread end, over and over.
# shellcheck source=../support/variants.sh
source "$(dirname "$0")/../support/variants.sh"

check() {
    library plugin "$sources/plugin.m"
    build -o host "$sources/host.c"
    ./host ./libplugin.so
}

for_each_variant check
