# Without --gc, allocating from the collector stops the program, and its other functions do nothing.
source "$(dirname "$0")/support/script.sh"

autumn-cc "${common_flags[@]}" -o program "$sources/program.c"
prints "" ./program
fails_with "--gc" ./program scanned
fails_with "--gc" ./program not scanned
fails_with "--gc" ./program keys and values
