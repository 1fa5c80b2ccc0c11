# Tests from other folders still pass when they are built as dual code: those of manual counts in a
# counted process, and those of the barriers that dual code has its own form of in a collected one.
source "$(dirname "$0")/support/script.sh"

build() {
    autumn-cc --dual "$level" -w -D_GNU_SOURCE "-I$support" "$here/../$source" \
        -framework Foundation -o program
}

for level in -O0 -O2; do
    for source in core/object_lifetime.m runtime/exception_{flow.m,thread_exit.m,flow_cxx.mm} \
        objects/{block_captures,overridden_counting,pool_thread_exit,property_ownership}.m; do
        build
        disabled ./program || fail "$source at $level"
    done
    for source in barriers/{arguments,copies,tail_calls,tears}.c; do
        build
        scribbling ./program || fail "$source at $level"
    done
done
