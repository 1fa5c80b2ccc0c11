# Cycles are freed by the collector, or under ARC by the cycle collector, and millions of them take
# no more memory than a few. Both collectors are conservative, so a few may stay.
# shellcheck shell=bash disable=SC2154
source "$(dirname "$0")/../support/smalltalk.sh"

cat >cycles.st <<'END'
Object subclass: Link [
    | next +ended |
    + ended [ ^ended ifNil: [0] ]
    next: anything [ next := anything ]
    dealloc [ ended := Link ended + 1 ]
    finalize [ ended := Link ended + 1 ]
]

Object subclass: SmalltalkTool [
    run [
        250 timesRepeat: [ | one two block |
            one := Link new. one next: (Link new next: one).
            two := Link new. two next: [two].
            block := Link new. block := {block. [block]}].
        NSGarbageCollector defaultCollector
            ifNil: [self assert: Link ended = 0. C autumn_collect_cycles]
            ifNotNil: [:collector | collector collectExhaustively].
        (Link ended between: 980 and: 1000) displayNl
    ]
]
END
for level in -O0 -O2; do
    prints true autumn run "$level" cycles.st
    is_emulated || prints true autumn run "$level" -fobjc-arc cycles.st
done

# Three million cycles are 400 MB.
autumn-cc -O2 "$checkout/bench/programs/smalltalk/cycles.st" -o churn
prints 'done' env AUTUMN_GC_LIMIT=40M ./churn 3000000
