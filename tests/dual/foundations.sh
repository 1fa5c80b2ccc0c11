# The core classes and gnustep-base in one process stop it before the second has any effect. This
# uses a mock, and also the real library if FOUNDATION_PREFIX names a prefix that has it.
source "$(dirname "$0")/support/script.sh"

autumn-cc -shared -fPIC "$sources/mock.m" -Wl,-soname,libgnustep-base.so.1.31 \
    -o libgnustep-base.so.1.31
bundled=$AUTUMN_PREFIX/lib/libautumn-core.so
for mode in manual gc dual; do in_mode "$mode" -c "$sources/host.c" -o "$mode.o"; done

# host MODE LIBRARY...
host() { autumn-cc "$1.o" -Wl,--no-as-needed "${@:2}" -o host; }

refused() { stops libautumn-core.so libgnustep-base.so 'both define NSObject' -- ./host "$@"; }

check() {
    local gnustep=$1 mode
    export LD_LIBRARY_PATH=$AUTUMN_PREFIX/lib:${gnustep%/*}
    for mode in manual gc dual; do
        host "$mode" "$bundled" "$gnustep"
        refused
        host "$mode" "$gnustep" "$bundled"
        refused
        host "$mode" "$bundled"
        refused "$gnustep"
    done
    host manual
    refused "$bundled" "$gnustep"
}

check "$scratch/libgnustep-base.so.1.31"
prints 'the mock was loaded' ./host ./libgnustep-base.so.1.31
MOCK_IS_QUIET=1 refused ./libgnustep-base.so.1.31 "$bundled"

if [ -n "${FOUNDATION_PREFIX:-}" ]; then
    real=$(realpath "$FOUNDATION_PREFIX")/lib/libgnustep-base.so
    check "$real"
    refused "$real" "$bundled"
fi
