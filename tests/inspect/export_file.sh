# A .heapsnapshot is whole JSON, and stays small. export_devtools.sh checks what it means.
# shellcheck shell=bash
source "$(dirname "$0")/../support/viewing.sh"

autumn heap export snapshot heap.heapsnapshot
python3 - >texts <<'END'
import json

heap = json.load(open("heap.heapsnapshot", encoding="ascii"))
nodes, edges, counts = heap["nodes"], heap["edges"], heap["snapshot"]
assert len(nodes) == 5 * counts["node_count"] and len(edges) == 3 * counts["edge_count"]
assert sum(nodes[4::5]) == counts["edge_count"]
assert all(target % 5 == 0 and target < len(nodes) for target in edges[2::3])
assert len(set(nodes[2::5])) == counts["node_count"], "two nodes have one id"
for text in heap["strings"]:
    print(ascii(text))
END
has_lines texts "'crowd+32760'" "'crowd+\\u2026'" "'globals of <i>\"\\xe9\" & \\\\N;'" \
    "'<b>\"]};&amp;\\\\N\\n\\x1b\\\\xFF\\uffff</b>-->'" "'</text><script>\"\\xe9\"</script>'"
omits crowd+32768 cat texts

autumn heap export earlier plain.heapsnapshot
omits script cat plain.heapsnapshot

writes_with_care autumn heap export snapshot
