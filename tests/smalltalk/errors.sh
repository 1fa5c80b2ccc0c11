# What the compiler refuses, and how a program ends badly.
# shellcheck shell=bash disable=SC2154,SC2016
source "$(dirname "$0")/../support/smalltalk.sh"

# refuses LINE:COLUMN WORDS TEXT: the first error must be there, above its line and a caret.
refuses() {
    printf '%s\n' "$3" >bad.st
    ! autumn-cc bad.st -o bad 2>report || fail "this was accepted: $3"
    local first line caret
    { IFS= read -r first && IFS= read -r line && IFS= read -r caret; } <report
    [[ $first == "bad.st:$1: error: "*"$2"* ]] || fail "not at $1 with '$2': $(cat report)"
    [[ $(sed -n "${1%:*}p" bad.st) == *"$line"* && $caret == *^ ]] || fail "no line in: $(cat report)"
    [ ! -e bad ] || fail "there is a program after all"
}

# The same for statements, which are on line 2.
in_run() { refuses "2:$1" "$2" $'Object subclass: SmalltalkTool [ | field | run [\n'"$3"$'\n] ]'; }

repeated() { printf "%.0s$1" $(seq "$2"); }

in_run 5 "expected an expression" '1 + .'
in_run 3 "expected '.' or the ']' for the '[' of line 1" '1 2'
in_run 7 "the ')' for the '(' of line 2" '(1 + 2. 3'
in_run 1 "this string has no end" "'open"
in_run 3 "this comment has no end" '1 "open'
in_run 4 "expected a digit in radix 2" '2r12'
in_run 5 "can have no fraction" '16r1.8'
in_run 1 "too large for a float" '1.0e999'
in_run 7 "U+00E9 is not ASCII" "'é' , é"
in_run 3 "a cascade needs a message" '1 ; foo'
in_run 13 "is a '.' missing?" 'self foo fo := 1'
in_run 1 "since C keeps those" '__LINE__'
in_run 100 "nested more than 100 deep" "$(repeated '(' 100000)"
in_run 4003 "more than 1000 messages are chained" "1$(repeated ' + 1' 100000)"
in_run 83 "at most 16 arguments" "1$(repeated ' a: 1' 17)"

in_run 10 "'missing' is not defined" 'field := missing'
in_run 1 "'Missing' is not defined" 'Missing new'
in_run 1 "'total' is not a declared variable" 'total := 1'
in_run 7 "the parameter 'x' cannot be assigned" '[:x | x := 1]'
in_run 1 "only an initializer can assign to 'self'" 'self := 1'
in_run 5 "'a' is declared twice" '| a a |'
in_run 3 "'nil' cannot name a variable" '| nil |'
in_run 6 "memory is managed automatically" 'self release'
in_run 9 "a variable number of arguments" 'NSArray arrayWithObjects: 1'
in_run 3 "C declares no 'nothing'" 'C nothing: 1'
in_run 3 "'pow' takes 2 arguments, not 1" 'C pow: 1'
in_run 3 "'NSMakeRange' is static" 'C NSMakeRange: {1. 2}'
in_run 1 "is called as 'C sqrt'" 'sqrt'

refuses 1:1 "expected 'SUPERCLASS subclass: NAME ['" '3 + 4'
refuses 1:1 "'Missing' is not defined" 'Missing subclass: SmalltalkTool []'
refuses 1:18 "'NSString' is already defined" 'Object subclass: NSString []'
refuses 1:1 "would inherit from itself" 'B subclass: A [] A subclass: B []'
refuses 101:1 "at most 100 ancestors" "Object subclass: C1 []$(for i in {1..200}; do printf '\nC%d subclass: C%d []' "$i" $((i + 1)); done)"
refuses 1:27 "#a is defined twice" 'Object subclass: A [ a [] a [] ]'
refuses 1:35 "cannot use the instance variable 'v'" 'Object subclass: A [ | v | + a [ ^v ] ]'
refuses 1:47 "'v' is already inherited" 'Object subclass: A [ | v | ] A subclass: B [| v |]'
refuses 1:19 "an extension cannot add an instance variable" 'String extend [ | v | ]'
refuses 1:17 "it is never sent" 'String extend [ isNil [ ^true ] ]'
refuses 1:26 "nil answers nil to it" 'UndefinedObject extend [ size [ ^0 ] ]'
refuses 1:10 "'nowhere.h' file not found" "<import: 'nowhere.h'>"

# Errors in names are all reported.
printf '%s\n' 'Object subclass: SmalltalkTool [ run [' 'one.' $'\ttwo ] ]' >two.st
fails_with $'two.st:2:1: error: \'one\' is not defined\none.\n^\ntwo.st:3:2: error: \'two\' is not defined\n\ttwo ] ]\n\t^' \
    autumn run two.st

echo 'Object subclass: SmalltalkTool [ initialize [ ] run [ ] ]' >idle.st
autumn run idle.st 2>&1 | grep 'idle.st:1:34: warning: nothing here sends #initialize; #new sends #init'

echo 'Object subclass: Other []' >other.st
fails_with 'has no class SmalltalkTool' autumn run other.st
fails_with "cannot read 'absent.st'" autumn run absent.st
fails_with "'--dual' cannot go with Smalltalk" autumn-cc --dual other.st
fails_with 'Smalltalk needs the core classes' autumn-cc --foundation=gnustep other.st
printf '"caf\xe9"' >latin.st
fails_with 'latin.st:1:5: error: this is not UTF-8' autumn run latin.st
iconv -t UTF-16 other.st >wide.st
fails_with "'wide.st' is not UTF-8 text" autumn run wide.st

# Right at the limits, clang must still take the translation.
{
    echo 'Object subclass: SmalltalkTool [ run [ | n | n := 0.'
    echo "$(repeated 'n to: n do: [:i | ' 49)$(repeated '[' 49) n := n + 1 $(repeated '] value' 49)$(repeated ']' 49)."
    echo "(n$(repeated ' + 1' 990)) displayNl ] ]"
} >deep.st
prints 991 autumn run deep.st
prints 991 autumn run -fobjc-arc deep.st

# The optimiser's memory must not grow by the square of a method's length.
{
    echo "Object subclass: SmalltalkTool [ run [ | list | list := #($(repeated "1 2.5 'three' four " 1000))."
    repeated 'list add: list size printString.\n' 500
    echo 'list last displayNl ] ]'
} >long.st
(ulimit -d 1000000 && autumn-cc -O2 -fobjc-arc long.st -o long)
prints 4499 ./long

cat >ending.st <<'END'
Object subclass: SmalltalkTool [
    run [ [self perform: Smalltalk arguments first asSymbol] ensure: [ETTranscript show: 'ensured'; cr] ]
    own [ 1 / 0 ]
    foundations [ #() objectAtIndex: 1 ]
    status [ Smalltalk exit: 3 ]
    fine [ ]
    endless [ Transcript print: #before; showCr: 'it'. self recur ]
    recur [ ^self recur + 1 ]
]
END
for mode in --gc -fobjc-arc; do
    autumn-cc -O2 -s "$mode" ending.st -o ending
    fails_with $'ensured\nending.st:3: 1 cannot be divided by zero (ZeroDivide)' ./ending own
    fails_with $'ensured\nending.st:4: *** ' ./ending foundations
    fails_with $'#beforeit\nending.st:8: the stack has overflowed' ./ending endless
    ./ending status || [ $? -eq 3 ]
    fails_with 'cannot write the transcript: No space left' sh -c './ending fine >/dev/full'
done
