# Chromium's DevTools loads exports, and has the right classes, sizes and retainers.
# shellcheck shell=bash
source "$(dirname "$0")/../support/viewing.sh"
# shellcheck source=../support/chromium.sh
source "$(dirname "$0")/../support/chromium.sh"

autumn-cc --gc -O2 "$fixtures/viewing/counted_under_collector.m" -framework Foundation -o collected
AUTUMN_SNAPSHOT=collection ./collected
for name in earlier snapshot collection; do autumn heap export "$name" "$name.heapsnapshot"; done

in_devtools devtools.py {earlier,snapshot,collection}.heapsnapshot

# Distance 1 is a heading's, and 2 a root's.
has_lines panel \
    '0 Shape: count 3, size 96, retained 96, distance 5' \
    '1 Shape: count 4, size 128, retained 128, distance 5' \
    '1 Shape: 1 new, 0 deleted' \
    '1 Shape is retained by 3 in AutumnMutableArray' \
    '1 AutumnMutableArray is retained by shapes in Drawing' \
    '1 Drawing is retained by drawing in globals of <i>\"é\" & \\N;' \
    '1 Drawing has weak selection to Shape' \
    '1 Link: count 1000, size 32000, retained 32016, distance 3' \
    '1 End: count 1, size 16, retained 16, distance 1003' \
    '1 Object: count 1, size 16, retained 16, distance 3' \
    '1 AutumnMutableString has internal contents to </text><script>\"é\"</script>'
omits 'is retained by selection' cat panel
omits 'Link: 1' grep new panel

# The leaked cycle hangs from a heading, and retains all that went with it.
has_lines panel \
    '1 Document (leaked) is retained by 0 in (leaked)' \
    '1 Attachment (leaked) is retained by attachment in Document (leaked)' \
    '1 Document (leaked): count 1, size 32, retained 240, distance 2' \
    '2 Kept is retained by kept in globals of collected' \
    '2 Pinned (leaked) is retained by […] in an external count'
mentions 'is retained by capture in block' grep '^1 Document (leaked)' panel
omits '(leaked)' grep '^0' panel

# Of a thousand blocks from malloc, only those that matter to objects are shown.
has_lines panel '1 malloc block is retained by scratch in Drawing' \
    '1 Stowaway is retained by +16 in malloc block'
mentions 'count 6,' grep '^1 malloc block: count' panel
mentions 'count 1,' grep '^1 (malloc blocks unrelated to objects): count' panel
