# Built for a processor that checks indirect branches, every function of the assembly and every
# trampoline starts with a landing pad, and each object file has the note that says so. A linker
# gives an image that note only if all its object files have it.
# shellcheck disable=SC2154 source=../support/tools.sh
source "$(dirname "$0")/../support/tools.sh"

case $processor in
x86_64) pad=endbr64 features='IBT, SHSTK' ;;
aarch64) pad='bti c' features='BTI, PAC' ;;
esac

# list_code FILE [OPTION]: a line for each label, and one for each instruction with its address.
list_code() { objdump --disassemble --no-show-raw-insn "$@" | tr -s '\t ' ' '; }

# check_functions FILE NAMES: those that match start with a pad.
check_functions() {
    mentions "$features" readelf --notes "$1"
    list_code "$1" | grep -A 1 --no-group-separator -E "^[0-9a-f]+ <($2)>:" >starts
    (($(grep -c '>:$' starts) == $(grep -c ": $pad" starts))) || fail "$1 lacks a pad: $(cat starts)"
}

"$CLANG" "$branch_protection" "-I$checkout/src" -c "$checkout/src/os/$processor.S" -o assembly.o
check_functions assembly.o '\w+'
mentions '<objc_msgSend_stret>' cat starts

trampolines=$(list_code assembly.o --section=.text.trampolines | grep -cE "^ ([0-9a-f]*[02468ace])?0: $pad")
size=$(objdump --section-headers assembly.o | awk '$2 == ".text.trampolines" { print $3 }')
((trampolines * 32 == 16#$size)) || fail "$trampolines pads in 0x$size bytes of trampolines"

# What the barrier stage and the inliner add is called through pointers too.
autumn-cc --gc -O2 "$branch_protection" "-I$support" -c "$here/../inliner/argument_registers.m"
check_functions argument_registers.o 'autumn\.(load|layout).*'
mentions '<autumn.load' cat starts
list_code argument_registers.o | grep -A 1 '<autumn\.foreign.*>:$' >thunks
mentions "$pad" cat thunks
