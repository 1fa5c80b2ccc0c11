# Verify mode names the slot and both blocks of a lost pointer, and keeps the block.
source "$(dirname "$0")/support/script.sh"

foreign helper "$sources/helper.c"
collected -O2 -o program "$sources/program.c" "${here_too[@]}" -lhelper
export AUTUMN_GC_VERIFY=1 AUTO_DIRTY_ALL_DELETED=1

# reports WORDS CASE: the program prints the addresses that the first report must hold.
reports() {
    local addresses address report
    addresses=$(./program "$2" 2>errors) || fail "$2: $(cat errors)"
    report=$(head -n 1 errors)
    for address in "autumn: " "$1" $addresses; do
        [[ $report == *"$address"* ]] || fail "$2: '$report' lacks '$address'"
    done
}

reports "missed barrier" young
reports "missed barrier" local
reports "missed barrier" large
reports "only in unscanned memory" unscanned
prints "" ./program correct
prints "" ./program registers
