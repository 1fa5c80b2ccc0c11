#!/usr/bin/env bash
# The output in docs/inspecting.md is what the commands print, and its cure works.
# shellcheck source=../support/tools.sh
source "$(dirname "$0")/../support/tools.sh"

plain() { sed -E 's/^ +//; s/0x[0-9a-f]+/ADDRESS/; s/^autumn: .* \(process [0-9]+\)/PROCESS/'; }

build() { autumn-cc -g -Wall -Werror -fobjc-arc "$1" -framework Foundation -o editor; }

build "$checkout/examples/leaky_editor.m"
{
    autumn leaks -- ./editor || true
    autumn heap snapshot editor.heap -- ./editor
    autumn heap roots --limit 1 editor.heap Shape
} 2>&1 | plain >printed
sed -n '/^## A leak/,/^For a program/p' "$checkout/docs/inspecting.md" | grep '^    ' |
    grep -v '^    \$' | plain >shown
[ "$(wc -l <shown)" -gt 10 ] || fail "the guide shows no output"
if grep -vxFf printed shown; then fail "the guide shows those lines, which were not printed"; fi

sed 's/^    void (^step)/    __weak Document *weakly = self;\n&/; s/\[self->shapes removeLastObject\]/[weakly addShape]/' \
    "$checkout/examples/leaky_editor.m" >cured.m
build cured.m
mentions 'has no leaks' autumn leaks -- ./editor
