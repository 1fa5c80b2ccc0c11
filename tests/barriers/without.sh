# These programs must fail when the stage leaves out what they test, or passing would mean little.
source "$(dirname "$0")/../collector/support/script.sh"

# loses_every_block SOURCE WHAT...: with an argument, a program demands that each case fails.
loses_every_block() {
    local level what flags=()
    for what in "${@:2}"; do flags+=(-Xbarriers "--without=$what"); done
    for level in -O0 -O2; do
        collected "$level" "${flags[@]}" -o lacking "$here/$1" -framework Foundation -lstdc++
        scribbling ./lacking all-are-lost || fail "$1 at $level keeps a block without ${*:2}"
    done
}

# fails_without WHAT SOURCE WORDS
fails_without() {
    collected -O2 -Xbarriers "--without=$1" -o lacking "$here/$2" -framework Foundation
    fails_with "$3" scribbling ./lacking
}

loses_every_block atomics.c atomics parts
loses_every_block arguments.c arguments
loses_every_block instructions.c words parts
loses_every_block parts.c words parts tears copies
loses_every_block words.c words parts copies
loses_every_block copies.c words copies
loses_every_block objects.m words atomics copies
loses_every_block members.mm words atomics copies

fails_without words words.c 'as_field lost'
fails_without atomics atomics.c 'by_exchange lost'
fails_without parts parts.c 'by_falling_bytes lost'
fails_without copies copies.c 'of_unknown_length lost'
fails_without words shared_frames.m 'failed: '
fails_without tears tears.c 'failed: '
fails_without bases derived_pointers.c 'failed: actual == expected'
