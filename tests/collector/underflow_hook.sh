# An underflow calls the function on which a debugger can stop, after its message.
source "$(dirname "$0")/support/script.sh"

command -v gdb >/dev/null || skip "there is no gdb"
collected -O2 -o program "$sources/program.c"
output=$(gdb -nx -batch -ex 'set breakpoint pending on' -ex 'break auto_refcount_underflow_error' \
    -ex run -ex backtrace ./program 2>&1)
[[ $output != *ptrace* ]] || skip "ptrace is denied"
[[ $output == *"autumn: "*underflow*"#0 "*auto_refcount_underflow_error*main* ]] || fail "$output"
