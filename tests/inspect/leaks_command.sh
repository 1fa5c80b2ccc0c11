#!/usr/bin/env bash
# `autumn leaks` around a program: statuses, several processes, JSON, and plainer programs.
# shellcheck source=../support/tools.sh
source "$(dirname "$0")/../support/tools.sh"
# shellcheck source=../support/leaks.sh
source "$support/leaks.sh"

mkdir 'temporary, é' other
export TMPDIR="$scratch/temporary, é"
cycle='Document.undo → Array[3] → block capture → Document'

# Plain clang links it, and it would load another library of that name if left alone.
echo 'int other;' | "$CLANG" -shared -x c - -o other/libobjc.so.4.6
# shellcheck disable=SC2154 # script.sh sets both.
"${compile[@]}" -g -fobjc-arc "$sources/stories.m" "-Wl,--enable-new-dtags,-rpath,$scratch/other" \
    "${core[@]}" -o stories
fails_with 'symbol lookup error' ./stories
LD_LIBRARY_PATH=other leaks -- ./stories block
says "$cycle"

# The program's own end comes before its leaks.
ends_with 3 autumn leaks --json out.json -- ./stories block failure
says "$cycle" './stories failed with status 2'
in_json out.json 'it["result"] == "failed" and it["run"]["exit_status"] == 2'
ends_with 4 autumn leaks --json out.json -- ./stories block crash
says 'crashed with SIGABRT'
never_says 'no leaks'
in_json out.json 'it["result"] == "crashed" and it["run"]["signal"] == 6 and not it["processes"]'
ends_with 5 autumn leaks --json out.json -- ./stories hasty_exit
says 'was not inspected: it left by _exit'
in_json out.json 'it["result"] == "not inspected" and len(it["run"]["not_inspected"]) == 1'
ends_with 5 autumn leaks -- true
says 'true did not run on Autumn'
ends_with 3 autumn leaks -- sh -c 'exit 126'
ends_with 1 autumn leaks -- ./missing
says "cannot run './missing': No such file"
ends_with 1 autumn leaks -- ./other
says 'Permission denied'
ends_with 1 autumn leaks --
says 'name the program'
TMPDIR=$scratch/missing ends_with 1 autumn leaks -- ./stories
says 'set TMPDIR'

# Every process counts, also one that outlives the program.
leaks --json out.json -- sh -c './stories; ./stories ivars; ./stories block'
in_json out.json '[each["leaked"]["objects"] for each in it["processes"]] == [0, 2, 6]'
ends_with 5 autumn leaks -- sh -c './stories; ./stories hasty_exit; true'
says 'has no leaks' 'was not inspected'
leaks --wait 60 -- sh -c '(sleep 0.2; ./stories block) &'
says "$cycle"
mkfifo requests answers
exec 4<>requests
ends_with 5 autumn leaks --wait 0 -- sh -c \
    './stories on_request <requests >answers 2>&1 4>&- & echo a >&4; read -r _ <answers'
says 'it is still running'
exec 4>&-

# Nothing that the program prints gets into the JSON.
for place in - /dev/stdout; do
    autumn leaks --json "$place" -- ./stories chatter >out.json 2>errors
    in_json out.json 'it["version"] == 1 and it["result"] == "clean"'
    mentions '{ output' cat errors
done
autumn leaks --json /dev/fd/3 -- ./stories chatter 3>out.json >output 2>errors
in_json out.json 'it["result"] == "clean"'
prints '{ output' cat output
ends_with 1 autumn leaks --json /dev/stderr -- ./stories chatter
says 'would mix'
ends_with 1 autumn leaks --json missing/out.json -- ./stories chatter
says "cannot write 'missing/out.json'"
never_says '{ output'

leaks --json out.json --svg cycles.svg -- ./stories block over_retained
says 'cycle'*'without a cycle'
mentions '>undo<' cat cycles.svg
in_json out.json "it['processes'][0]['cycles'][0]['path']['text'] == '$cycle' and
    it['processes'][0]['cycles'][0]['allocated'][0]['line'] == $line_of_allocation and
    it['processes'][0]['others'][0]['example']['class'] == 'Window'"

# A stored snapshot gives the same, and still says something once its program has gone.
cp stories $'odd "name"\e\xff'
ends_with 0 autumn heap snapshot --backtraces stored.heap -- ./odd* block
leaks --json out.json stored.heap
says "$cycle" 'open_document (stories.m:' 'odd "name"\\x1B\\xFF'
in_json out.json 'it["run"] is None and it["processes"][0]["program"].endswith("\"\x1b\\xFF")'
rm odd*
leaks stored.heap
says "$cycle" 'xFF+0x'
strip stories
leaks -- ./stories block
says "$cycle" 'stories+0x'

prints '' ls -A "$TMPDIR"
