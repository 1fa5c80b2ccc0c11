# gdb shows Smalltalk's lines and variables.
# shellcheck shell=bash disable=SC2154
source "$(dirname "$0")/../support/debugging.sh"
[ -e "$AUTUMN_PREFIX/lib/libautumn-smalltalk.so" ] || exit 77

cat >account.st <<'END'
Object subclass: Account [
    | balance |
    deposit: amount [ | total |
        total := amount + 1.
        balance := total.
        ^self
    ]
]
Object subclass: SmalltalkTool [
    run [
        #(41) do: [:each |
            Account new deposit: each]
    ]
]
END
for mode in --gc -fobjc-arc; do
    autumn-cc -g "$mode" account.st -o account
    debug ./account <<'END'
break account.st:4
run
backtrace
next
info object total
info locals
END
    says run 'Account deposit:.*account.st:4' '^4\s+total := amount \+ 1\.'
    says backtrace 'block_invoke.*account.st:12' 'SmalltalkTool run.*account.st:11'
    says next '^5\s+balance := total\.'
    says 'info object total' ' 42 at '
    prints 'total = 0x2a36' answer 'info locals'
done
