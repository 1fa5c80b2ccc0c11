# What the tests of `autumn-cc --gc` source in place of tools.sh.
# shellcheck shell=bash disable=SC2034
source "$(dirname "${BASH_SOURCE[0]}")/tools.sh"

cp "$fixtures/collected.c" list.c
sum=500500
echo 'void store(void **slot, void *value) { *slot = value; }' >store.c
echo 'int broken(void) { return missing; }' >broken.c
mkdir 'temporary, é'
export TMPDIR="$scratch/temporary, é"

gc() { autumn-cc --gc "$@"; }

# Of code from store.c, which refers to the runtime for no other reason.
has_barriers() { mentions autumn_ nm --undefined-only "$1"; }

is_absent() { [ ! -e "$1" ] || fail "'$1' exists"; }

left_nothing() { prints '' ls -A "$TMPDIR"; }

# occurs COUNT WORDS FILE
occurs() {
    local count
    count=$(grep -c -F -e "$2" "$3" || true)
    [ "$count" -eq "$1" ] || fail "'$2' is on $count lines, not $1, of: $(cat "$3")"
}
