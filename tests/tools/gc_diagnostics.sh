# Under --gc clang is heard once, and a failure ends as it would with clang.
# shellcheck shell=bash
source "$(dirname "$0")/../support/collecting.sh"

echo 'int warned(void) {}' >warned.c
gc -c warned.c -L. --serialize-diagnostics serialized 2>messages
occurs 1 'does not return a value' messages
occurs 1 'argument unused' messages
mentions 'does not return a value' strings serialized
autumn-cc -c warned.c -L. 2>expected
diff expected messages

gc -v -c store.c 2>messages
occurs 1 InstalledDir: messages
occurs 1 'search starts here:' <(grep '<' messages)
occurs 1 autumn-barriers messages
has_barriers store.o
gc -### list.c -Xbarriers --first -Xbarriers second 2>messages
occurs 2 '"-cc1"' messages
occurs 1 'autumn-barriers" "--first" "second"' messages
occurs 1 libobjc.so messages
is_absent a.out

# What generates no code needs no folder.
without_folder() { TMPDIR=absent gc "$@"; }
prints "$(versions)" without_folder --version
mentions 'void store' without_folder -E store.c
mentions store.o: without_folder -M store.c
prints '' without_folder -fsyntax-only store.c
prints '' without_folder -shared store.o -o libstore.so
fails_with 'set TMPDIR' without_folder -c store.c
prints "$(versions)" gc --version store.c
echo 'int plain(void);' >plain.h
prints '' gc -Werror plain.h -o plain.h.pch
prints '' gc -Werror -c -include plain.h store.c

# on_terminal ARGUMENT...: what the compiler shows there.
on_terminal() {
    python3 -c 'import pty, sys; pty.spawn(sys.argv[1:])' autumn-cc --gc -c warned.c "$@" </dev/null
}
unset NO_COLOR
export TERM=xterm
mentions $'\e[' on_terminal
mentions $'\e[' on_terminal -fdiagnostics-color=auto
omits $'\e[' on_terminal -fno-color-diagnostics
TERM=dumb omits $'\e[' on_terminal
NO_COLOR=1 omits $'\e[' on_terminal
mentions $'\e[' gc -c warned.c -fcolor-diagnostics

fails() {
    local status=0
    gc "$@" 2>messages || status=$?
    [ $status -eq 1 ] || fail "'$*' gave status $status"
}
rm store.o
touch broken.o
fails -c broken.c store.c
is_absent broken.o
has_barriers store.o
fails broken.c warned.c list.c
occurs 1 error: messages
occurs 1 'does not return a value' messages
is_absent a.out
fails store.c
occurs 1 'failed with exit status 1' messages
is_absent a.out
fails -c absent.c
occurs 1 'no such file' messages
fails -c -x c - <<<'void f(void) { __asm__("nonsense"); }' -o nonsense.o
occurs 1 'instruction mnemonic' messages
is_absent nonsense.o
mkfifo pipe
fails -c broken.c -o pipe
[ -p pipe ] || fail "an output that is not a plain file was removed"
fails_with autumn-barriers gc -c store.c -Xbarriers --no-such-option
is_absent store.o
left_nothing
