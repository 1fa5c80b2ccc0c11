# What cannot be decided is reported on its own line, and --write then changes nothing.
# shellcheck shell=bash
source "$(dirname "$0")/../support/migrating.sh"

# reports_as_marked FILE ARGUMENT...
reports_as_marked() {
    local file=$1 line words
    cp "$fixtures/reports/$file" .
    if autumn migrate "$@" 2>reports; then fail "'$file' gave status 0"; fi
    same "$file" "$fixtures/reports/$file"
    sed -n '2,$s|.* // ||;T;=;p' "$file" | paste - - >marks
    while read -r line words; do
        grep -E "^$file:$line:[0-9]+: .*; " reports | grep -qF -e "$words" ||
            fail "line $line lacks '$words' in: $(cat reports)"
    done <marks
    same <(cut -f1 marks) <(grep "^$file:" reports | cut -d: -f2 | uniq)
}

reports_as_marked arc.m --write
has reports 'no file was changed'
reports_as_marked lifetimes.mm --check
reports_as_marked gc.mm --to gc --check
reports_as_marked collected.m --check -- --gc
