#!/usr/bin/env bash
# Suppression files of `autumn leaks`.
# shellcheck source=../support/tools.sh
source "$(dirname "$0")/../support/tools.sh"
# shellcheck source=../support/leaks.sh
source "$support/leaks.sh"

autumn-cc -g -O2 -fobjc-arc "$sources/stories.m" -framework Foundation -o 'storiés'
ends_with 0 autumn heap snapshot --backtraces leaky.heap -- ./storiés block over_retained

# with STATUS RULES: the rules are a format for printf.
with() {
    # shellcheck disable=SC2059
    printf "$2" >'my rules'
    ends_with "$1" autumn leaks --json out.json --suppressions 'my rules' leaky.heap
}

# What a rule matches is kept with all that it holds, but does not excuse its holder.
with 2 'class Window\n'
says 'leaked 6 objects' 'Suppressed: 2 objects'
with 2 'class Doc*\n'
says 'leaked 1 object,' 'Suppressed: 7 objects'
with 2 'ivar Document.undo\n'
says 'leaked 2 objects' '1 suppressed'
with 2 'function undo_at\n'
says 'leaked 2 objects'
with 2 'function +[NSArray array]\n'
says 'leaked 2 objects'
for rule in 'file stories.m' 'file */commands/*.m' 'image storiés' 'image storie\xcc\x81s'; do
    with 0 "$rule"
    says 'has no leaks' 'Suppressed: 8 objects'
done

with 2 '# Accepted.\n\nclass Window\nclass Doc\nclass Documen?\n'
says "my rules:4: 'class Doc' suppressed nothing" 'my rules:5:' 'leaked 6 objects'
in_json out.json '[rule["matches"] for rule in it["suppressions"]] == [1, 0, 0]'

# As people save them.
with 0 '\xef\xbb\xbfclass Window \r\n\tIvar:\xc2\xa0Document.undo  # caf\xe9\r\n\r\n'
with 0 'class Window\rivar Document.undo'
with 2 ''
with 1 '\xff\xfec\0l\0'
says "cannot read 'my rules': it is not text in UTF-8"
with 1 'class Window\r\nleak Window\r\n'
says "my rules:2: 'leak Window' is no rule"
with 1 'class\n'
says 'my rules:1:'
ends_with 1 autumn leaks --suppressions missing -- ./storiés chatter
says "cannot read 'missing'"
never_says '{ output'

echo 'function undo_at' >first
echo 'class Window' >second
ends_with 0 autumn leaks --frames 0 --suppressions first --suppressions second -- \
    ./storiés block over_retained
