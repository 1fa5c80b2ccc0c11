# gdb finds the commands beside the library, wherever the tree is, with no debug information.
# shellcheck shell=bash
source "$(dirname "$0")/../support/debugging.sh"

install_in prefix
moved="$scratch/déjà vu, \"again\""
mv prefix "$moved"
strip "$moved/lib/libobjc.so.4.6"
PATH=$moved/bin:$PATH subject documents arc -O2
before=$(find "$moved" | sort)

# Each run loads the library again.
session() {
    PATH=/usr/bin:/bin gdb -nx -batch "$@" -ex 'break checkpoint' -ex run -ex run -ex continue \
        -ex 'info gc-roots ~(long)closed' ./documents
}
path='global lastActive → Document'
mentions "$path" session -iex "add-auto-load-safe-path $moved/lib"
mentions "$path" session -ex "source $moved/lib/libobjc.so.4.6-gdb.py"
omits Exception session -iex "add-auto-load-safe-path $moved/lib" \
    -ex "source $moved/lib/libobjc.so.4.6-gdb.py"
fails_with "add-auto-load-safe-path $moved/lib/libobjc.so.4.6-gdb.py" session
LC_ALL=C mentions 'global lastActive' session -iex "set auto-load safe-path /"
prints "$before" sort <(find "$moved")
prints '' ls -A "$TMPDIR"

rm "$moved/bin/autumn"
fails_with bin/autumn session -iex "add-auto-load-safe-path $moved/lib"

debug /bin/true <<'END'
starti
info object 0
help info gc-roots
END
says 'info object 0' "has not loaded Autumn's libobjc.so"
says 'help info gc-roots' '^Usage: info gc-roots ADDRESS'
