# Fast paths add no frame and no line of their own, and a step at a send enters the method.
# shellcheck source=../support/tools.sh
source "$(dirname "$0")/../support/tools.sh"

cp "$here/support/loop.m" .
line_of() { grep -n "$1" loop.m | cut -d: -f1; }
send=$(line_of "the send's line") method=$(line_of "the method's line")
debug() { gdb -nx -batch "$@" 2>&1 || true; }

for inlining in hot all; do
    autumn-cc -O2 -g -fobjc-arc "--inline=$inlining" loop.m -framework Foundation -o loop
    omits inlined.c readelf --debug-dump=decodedline loop

    debug -ex run -ex backtrace --args ./loop trap | grep '^#' >trace
    [ "$(wc -l <trace)" -eq 3 ] || fail "the trace is $(cat trace)"
    mentions "loop.m:$method" sed -n 1p trace
    mentions "run_loop" sed -n 2p trace
    mentions "loop.m:$send" sed -n 2p trace

    # In a later turn, when the cache is warm, stepping goes from the send to the method.
    debug -ex "break loop.m:$send" -ex 'ignore 1 20' -ex run -ex delete -ex 'echo stepping\n' \
        -ex step -ex step ./loop | sed -n '/^stepping/,$p' >steps
    mentions "the method's line" cat steps
    omits objc_msgSend cat steps
    omits autumn_ cat steps
done
