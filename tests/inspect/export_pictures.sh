# Paths and cycles are drawn as SVG, in which users' text stays text.
# shellcheck shell=bash disable=SC2016
source "$(dirname "$0")/../support/viewing.sh"

# Writes ./words: each text of ./picture.svg, and a line for each arrow.
read_picture() {
    python3 - >words <<'END'
from xml.etree import ElementTree

elements = list(ElementTree.parse("picture.svg").iter())
tags = {each.tag.partition("}")[2] for each in elements}
assert tags <= {"svg", "g", "title", "polygon", "path", "text"}, tags
for each in elements:
    if each.tag.endswith("}text") or each.get("class") == "edge":
        print(each.get("class") or each.text)
END
}

draw_roots() {
    autumn heap roots snapshot "$@" --svg picture.svg >/dev/null
    read_picture
}

occurs() { prints "$1" grep -c -x -F -e "$2" words; }

draw_roots AutumnMutableString
has_lines words 'globals of <i>"é" & \N;' '<b>"]};&amp;\N\x0A\x1B\xFF�</b>-->' \
    '“</text><script>"é"</script>”' '["<a href="x">\G"]' drawing Drawing notes hostile next
occurs 1 AutumnMutableString
occurs 5 edge

# Paths with the same start share its nodes and arrows.
draw_roots Attachment
has_lines words Document undo '[0]' capture attachment Attachment
occurs 1 Document
occurs 4 edge

draw_roots End
has_lines words '990 more' End
occurs 10 Link

fails_with leaked autumn leaks --svg picture.svg -- "./$program"
read_picture
has_lines words Document undo '[0]' capture
occurs 3 edge

# Each of 200 is a cycle of its own.
AUTUMN_SNAPSHOT=snapshot "./$program" with-loners
draw_roots Loner --limit 0
has_lines words 'Paths left out: 80'
occurs 120 edge

writes_with_care autumn heap roots snapshot End --svg

echo precious >kept.svg
draw_with_mocks() {
    PATH=$PWD/mocks "$AUTUMN_PREFIX/bin/autumn" heap roots snapshot End --svg "$1"
}
mkdir mocks
fails_with "needs Graphviz, whose 'dot' is not in PATH" draw_with_mocks kept.svg
mock dot 'echo "<svg"; exit 1'
fails_with 'could not draw' draw_with_mocks kept.svg
prints precious cat kept.svg
omits .autumn- ls -A
