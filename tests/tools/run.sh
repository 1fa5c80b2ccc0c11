# autumn run stands in for the program, and leaves nothing behind.
# shellcheck shell=bash
source "$(dirname "$0")/../support/tools.sh"

mkdir 'temporary, é'
export TMPDIR="$scratch/temporary, é"
puppet=(autumn run "$fixtures/puppet.c" --)

exits_with() {
    local expected=$1 status=0
    shift
    "$@" || status=$?
    [ "$status" -eq "$expected" ] || fail "'$*' gave status $status, not $expected"
    prints '' ls -A "$TMPDIR"
}

mentions 'autumn run [FLAGS]' autumn --help
mentions 'autumn run [FLAGS]' autumn run --help
[[ $(autumn --version) =~ ^autumn\ [0-9]+\.[0-9]+\.[0-9]+$ ]] || fail "no version"
fails_with usage: autumn
fails_with "unknown command 'walk'" autumn walk
fails_with 'needs a file' autumn run -O2
fails_with 'no program to run' autumn run -c "$fixtures/puppet.c"
fails_with 'keeps no output' autumn run -o kept "$fixtures/puppet.c"
fails_with "cannot go with '--gc'" autumn run --gc -fobjc-arc "$fixtures/puppet.c"
fails_with absent.m autumn run absent.m
fails_with 'set TMPDIR' env TMPDIR=absent "${puppet[@]}"

prints manual autumn run "$fixtures/features.m"
prints arc autumn run -fobjc-arc -x objective-c - <"$fixtures/features.m"
prints hello autumn run "$fixtures/greeter.c" "$fixtures/greeting.mm"
prints 'puppet[two words][][--][-c][@x]' "${puppet[@]}" 'two words' '' -- -c @x
prints typed "${puppet[@]}" exec cat <<<typed
prints "$TMPDIR" "${puppet[@]}" exec printenv TMPDIR
prints 700 "${puppet[@]}" exec find "$TMPDIR" -mindepth 1 -maxdepth 1 -printf %m

{
    printf '\xEF\xBB\xBF'
    sed 's/$/\r/' "$fixtures/features.m"
} >'saved on Windows, é.m'
prints manual autumn run 'saved on Windows, é.m'

echo 'int main(void) { return missing; }' >broken.m
exits_with 1 autumn run broken.m
exits_with 7 "${puppet[@]}" exit 7
exits_with 0 "${puppet[@]}" litter
exits_with 134 "${puppet[@]}" abort
# Unlike a shell, xargs tells death by a signal from an exit status.
fails_with 'terminated by signal 6' env LC_ALL=C xargs "${puppet[@]}" <<<abort

# signal_gives SIGNAL STATUS COMMAND...: signals the command once its child has printed its pid.
signal_gives() {
    "${@:3}" >ready &
    local runner=$! child
    read -r child <ready
    kill "-$1" $runner
    exits_with "$2" wait $runner
    [ ! -d "/proc/$child" ] || fail "the child outlived SIG$1"
}
mkfifo ready
signal_gives USR1 42 "${puppet[@]}" wait
signal_gives TERM 143 "${puppet[@]}" wait
# shellcheck disable=SC2016 # The mock expands these.
mock slow-clang 'touch "$TMPDIR/partial.o"; echo $$; exec sleep 60'
signal_gives HUP 129 env AUTUMN_CLANG="$scratch/mocks/slow-clang" "${puppet[@]}"
