#!/usr/bin/env bash
# Chromium's DevTools loads a timeline, and has the slices that the program's statistics count.
# shellcheck source-path=SCRIPTDIR/../support
# shellcheck source=../support/tools.sh
source "$(dirname "$0")/../support/tools.sh"
# shellcheck source=../support/chromium.sh
source "$support/chromium.sh"

program='fall 🍂'
autumn-cc -O2 --gc -D_GNU_SOURCE -framework Foundation "$fixtures/trace_program.m" -o "$program"
autumn trace -o timeline.json -- "./$program" >output 2>report
read -r local young full stalls _ <output
python3 "$fixtures/trace_reader.py" timeline.json >/dev/null
in_devtools timeline.py timeline.json
sed -i -E 's/ \([0-9]+\)//' panel

# on_threads SLICE: how many the two threads have together.
on_threads() { awk "/^(main|busy .*) has $1: / { sum += \$NF } END { print sum }" panel; }

for line in "track $program" 'track main' 'track busy \"one\"' \
    "collections has young collection: $young" "young collection states marked_bytes: $young" \
    'Leaf ends at objects,30000' 'Litter ends at objects,2000' \
    'Odd \"\\%s\n\u001b[2J é \\xFF ends at objects,5000'; do
    grep -q -F -x -e "$line" panel || fail "no line is '$line' in: $(cat panel)"
done
mentions "collections has full collection: $full" cat panel
mentions 'Heap ends at bytes,' cat panel
prints "$local" on_threads 'local collection'
# Printing the statistics may itself allocate, and stall.
[ "$(on_threads stall)" -eq "$stalls" ] || prints $((stalls + 1)) on_threads stall
