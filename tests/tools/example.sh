# The examples print the same, right figures with and without optimisation.
# shellcheck shell=bash
source "$(dirname "$0")/../support/tools.sh"

for level in -O0 -O2; do
    autumn run -fobjc-arc -Wall -Wextra -Werror $level "$checkout/examples/spreadsheet.m" >output
    diff "$fixtures/spreadsheet.txt" output
done

# A stale word on the stack may keep an island or two, but each town is either kept or reclaimed.
for level in -O0 -O2; do
    autumn run --gc -Wall -Wextra -Werror $level "$checkout/examples/islands.m" >output
    report='([0-9]+) islands with ([0-9]+) towns.*Reclaimed: ([0-9]+) .*pause: [0-9.]+ ms'
    [[ $(<output) =~ $report ]] || fail "no report in: $(<output)"
    read -r islands kept reclaimed <<<"${BASH_REMATCH[*]:1}"
    ((islands >= 8 && islands <= 16 && kept == 250 * islands && kept + reclaimed == 500000)) ||
        fail "wrong figures in: $(<output)"
done
