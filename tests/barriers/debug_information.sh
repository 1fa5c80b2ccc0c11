# The stage keeps debug information valid, and a debugger sees through its entry checks and thunks.
source "$(dirname "$0")/../collector/support/script.sh"

dwarfdump=$("$CLANG" -print-prog-name=llvm-dwarfdump)
for tool in gdb "$dwarfdump"; do command -v "$tool" >/dev/null || skip "there is no $tool"; done
line=$(grep -n 'The store' "$here/fixtures/debugged.c" | cut -d: -f1)

for level in -O0 -O2; do
    for source in signatures.c unwinding.cpp; do
        collected "$level" -c -o checked.o "$here/$source"
        mentions 'No errors' "$dwarfdump" --verify checked.o
    done

    collected "$level" -o debugged "$here/fixtures/debugged.c"
    gdb -nx -batch -iex 'set debuginfod enabled off' -ex 'break link_to' -ex run -ex backtrace \
        -ex continue ./debugged >session 2>&1
    mentions "debugged.c:$line" grep 'Breakpoint 1.*link_to (.*number=42)' session
    mentions ' in compare (' grep '^#1 ' session
    mentions lfind cat session
    mentions ' in main (' cat session
    mentions 'exited normally' cat session
done
