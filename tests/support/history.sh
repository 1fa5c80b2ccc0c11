# Checks of history's reports, for a script that has sourced script.sh and has set `fixtures`.
# shellcheck shell=bash disable=SC2154

# marked FIXTURE COMMENT: prints "FIXTURE:LINE" for the line that ends with the comment.
marked() { echo "$1:$(grep -n -e "// $2\$" "$fixtures/$1" | cut -d : -f 1)"; }

# aborts COMMAND...: the command must abort. Its errors go to ./report.
aborts() {
    local status=0
    { "$@" >output 2>report || status=$?; } 2>/dev/null
    [ "$status" -eq 134 ] || fail "'$*' ended with status $status, after: $(cat report)"
    sed -i '/^qemu: uncaught target signal/d' report # The emulator's own last line.
}

# says PATTERN: ./report must have a match, in which white space stands for any, also across lines.
says() {
    tr -s ' \n' ' ' <report | grep -q -E -e "$1" || fail "no '$1' in: $(cat report)"
}

never_says() { ! grep -q -E -e "$1" report || fail "'$1' is in: $(cat report)"; }
