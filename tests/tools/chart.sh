# The chart in the docs is the one that their tables give, and names in it stay text.
# shellcheck source=../support/tools.sh
source "$(dirname "$0")/../support/tools.sh"

chart=$checkout/bench/chart
"$chart" "$checkout/docs/performance.md" >drawn.svg
cmp drawn.svg "$checkout/docs/speed.svg" || fail "run bench/chart docs/performance.md >docs/speed.svg"

cat >plain.md <<'END'
## Runtime services (ns for one operation)

| Row     | Autumn | libobjc2 |
| ------- | -----: | -------: |
| <é> & b |    500 |    1,500 |
END
mentions '&lt;é&gt; &amp; b' "$chart" plain.md
mentions '>3.0<' "$chart" plain.md
{ printf '\xef\xbb\xbf' && sed 's/$/\r/' plain.md; } >'as saved é.md'
prints "$("$chart" plain.md)" "$chart" 'as saved é.md'

sed 's/libobjc2/other/' plain.md >alone.md
fails_with 'no table of times with a column for libobjc2' "$chart" alone.md
fails_with 'cannot use missing.md' "$chart" missing.md
