# In a counted process, dual code calls foreign functions and copies memory without the runtime.
source "$(dirname "$0")/support/script.sh"

echo '#include "check.h"' >traps.c
for name in leave return arrive did_copy did_write; do
    echo "void autumn_gc_$name(void) { CHECK(!\"called $name\"); }"
done >>traps.c
foreign traps traps.c

for level in -O0 -O2; do
    in_mode dual "$level" "$sources/program.c" -o program
    prints 'word 1.5' ./program word
    prints 'word 1.5' disabled env LD_PRELOAD=./libtraps.so ./program word
    fails_with called env LD_PRELOAD=./libtraps.so ./program word
done
