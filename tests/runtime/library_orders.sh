# Libraries that share protocols, categories and +load methods give the same answers in whichever
# order they load, even with a category or a protocol before any class.
# shellcheck source=../support/variants.sh
source "$(dirname "$0")/../support/variants.sh"

check() {
    local name first second third
    for name in class category protocol; do
        link_without_core -shared -fPIC -o "lib$name.so" "$sources/$name.m"
    done
    build -c "$sources/main.c"
    link_without_core -o opener main.o -rdynamic
    while read -r first second third; do
        ./opener "./lib$first.so" "./lib$second.so" "./lib$third.so"
        link_without_core -o linked main.o -Wl,--no-as-needed ./lib{"$first","$second","$third"}.so
        ./linked
    done <<'ORDERS'
class category protocol
class protocol category
category class protocol
category protocol class
protocol class category
protocol category class
ORDERS
}

for_each_variant check
