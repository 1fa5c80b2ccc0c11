# What the tests of checkers source.
# shellcheck shell=bash disable=SC2034
source "$(dirname "${BASH_SOURCE[0]}")/../../support/tools.sh"

unset ASAN_OPTIONS LSAN_OPTIONS TSAN_OPTIONS VALGRIND_OPTS

# build HOW FIXTURE FLAG...: makes ./program. HOW is a compiler and its options.
build() {
    local words source=$fixtures/$2
    read -ra words <<<"$1"
    shift 2
    if [ "${words[0]}" = clang ]; then
        "${compile[@]}" "${words[@]:1}" -fobjc-weak "$@" "$source" "${core[@]}" -o program
    else
        "${words[@]}" -D_GNU_SOURCE "-I$support" "$@" "$source" -framework Foundation -o program
    fi
}

# Each mode and each compiler at both levels. The full size has every combination.
counted_builds=('clang -O0' 'clang -fobjc-arc -O2' 'autumn-cc -fobjc-arc -O0' 'autumn-cc -O2')
collected_builds=('autumn-cc --gc -O0' 'autumn-cc --dual -O2')
if [ -n "${AUTUMN_STRESS:-}" ]; then
    counted_builds+=('clang -O2' 'clang -fobjc-arc -O0' 'autumn-cc -fobjc-arc -O2' 'autumn-cc -O0')
    collected_builds+=('autumn-cc --gc -O2' 'autumn-cc --dual -O0')
fi

counted_errors=(freed_{ivar,message,retain,block,block_release,variable})
collected_errors=(freed_{ivar,message,block,variable,local,large} {object,block,tag,large}_overflow)
