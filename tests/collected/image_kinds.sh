# Objective-C built for counts stops a collected process with a message that names its image, and a
# collected library stops a counted process. Libraries of the same kind, and plain C, are accepted.
# shellcheck shell=bash
source "$(dirname "$0")/../support/tools.sh"

sources=$here/image_kinds
counted() { autumn-cc "$@" -framework Foundation; }
collected() { autumn-cc --gc "$@" -framework Foundation; }
stock() { "$CLANG" -fobjc-runtime=gnustep-2.2 "-I$AUTUMN_PREFIX/include"{,/autumn/core} "$@"; }

# refused NAME COMMAND...
refused() {
    fails_with "$1" "${@:2}"
    fails_with "autumn: " "${@:2}"
}

for kind in counted collected; do
    "$kind" -shared -fPIC "$sources/part.m" -o "lib$kind.so"
    "$kind" "$sources/host.m" -o "$kind-host"
    prints used "./$kind-host" "./lib$kind.so"
done
refused libcounted.so ./collected-host ./libcounted.so
refused libcollected.so ./counted-host ./libcollected.so

# Without the core classes' own library, which would give the kind away.
stock -shared -fPIC "$sources/part.m" -o libstock.so
refused libstock.so ./collected-host ./libstock.so
stock -shared -fPIC -fobjc-arc "$sources/part.m" -o libarc.so
refused libarc.so ./collected-host ./libarc.so

collected -DLINKED "$sources/host.m" "$scratch/libcounted.so" -o links-counted
refused libcounted.so ./links-counted
counted -DLINKED "$sources/host.m" "$scratch/libcollected.so" -o links-collected
fails_with "autumn: " ./links-collected

stock -c "$sources/part.m" -o counted-part.o
collected -DLINKED "$sources/host.m" counted-part.o -o mixed-program
refused mixed-program ./mixed-program

echo 'int use_part(void) { return 1; }' >plain.c
"$CLANG" -shared -fPIC plain.c -o libplain.so
prints used ./collected-host ./libplain.so
