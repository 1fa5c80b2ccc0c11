"Integer arithmetic: a generator of random numbers, and the lengths of Collatz sequences."

Object subclass: SmalltalkTool [
    stepsFrom: start [ | number steps |
        number := start. steps := 0.
        [number > 1] whileTrue: [
            number := number \\ 2 = 0 ifTrue: [number // 2] ifFalse: [number * 3 + 1].
            steps := steps + 1].
        ^steps
    ]

    run [ | seed sum |
        seed := 1. sum := 0.
        1 to: 100000000 do: [:i |
            seed := seed * 1103515245 + 12345 bitAnd: 16r7FFFFFFF.
            sum := sum + (seed >> 16 bitXor: i)].
        1 to: 500000 do: [:i | sum := sum + (self stepsFrom: i)].
        ETTranscript show: sum \\ 1000000007; cr
    ]
]
