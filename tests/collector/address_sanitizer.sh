# Row 41: with detection of use after return, a local array holds its blocks, with no report.
source "$(dirname "$0")/support/script.sh"

needs_sanitizer address
for level in -O0 -O2; do
    collected "$level" -fsanitize=address -fsanitize-address-use-after-return=always -o program \
        "$sources/program.c"
    prints "" scribbling env ASAN_OPTIONS=detect_stack_use_after_return=1:detect_leaks=0 ./program
done
fails_with stack-buffer-overflow ./program overflow
