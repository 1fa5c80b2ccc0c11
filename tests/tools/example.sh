# The example prints the same, right figures with and without optimisation.
# shellcheck shell=bash
source "$(dirname "$0")/../support/tools.sh"

for level in -O0 -O2; do
    autumn run -fobjc-arc -Wall -Wextra -Werror $level "$checkout/examples/spreadsheet.m" >output
    diff "$fixtures/spreadsheet.txt" output
done
