# What the scripts about dual mode source.
# shellcheck shell=bash disable=SC2034
# shellcheck source=tests/collector/support/script.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../collector/support/script.sh"

unset OBJC_DISABLE_GC
parts=$here/parts

# in_mode manual|arc|gc|dual ARGUMENT...
in_mode() {
    local -A flags=([manual]=-fno-objc-arc [arc]=-fobjc-arc [gc]=--gc [dual]=--dual)
    autumn-cc "${flags[$1]}" "${common_flags[@]}" "${@:2}"
}

# library MODE ARGUMENT...: makes MODE/libpart.so.
library() {
    mkdir -p "$1"
    in_mode "$@" -shared -fPIC "$parts/part.m" -framework Foundation -o "$1/libpart.so"
}

disabled() { OBJC_DISABLE_GC=YES "$@"; }

# stops WORDS... -- COMMAND...: the command must fail with one line, which holds each of the WORDS.
# It is left in $message.
stops() {
    local wanted=() words
    while [ "$1" != -- ]; do wanted+=("$1") && shift; done
    shift
    if message=$("$@" 2>&1); then fail "'$*' succeeded"; fi
    message=${message%$'\n'qemu: uncaught target signal*} # The emulator's own last line.
    [[ $message == 'autumn: '* && $message != *$'\n'* ]] || fail "'$*' printed '$message'"
    for words in "${wanted[@]}"; do
        [[ $message == *"$words"* ]] || fail "'$*' printed '$message', which lacks '$words'"
    done
}
