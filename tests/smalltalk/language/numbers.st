Test subclass: NumberTests [
    | seed |

    testDivision [
        self value: {7 // 2. -7 // 2. 7 // -2. 7 \\ 2. -7 \\ 2. 7 \\ -2} is: #(3 -4 -4 1 1 -1).
        self value: {-7 quo: 2. -7 rem: 2. 6 / 2. 7 / 2. 1 / 3} is: #(-3 -1 3 3.5 0.3333333333333333).
        self value: {7.5 // 2. -7.5 \\ 2. 7.5 rem: 2} is: #(3 0.5 1.5).
        self value: (10 raisedTo: 400) + 1 / (10 raisedTo: 399) is: 10.0
    ]

    testBits [
        self value: {12 bitAnd: 10. 12 bitOr: 10. 12 bitXor: 10. 1 << 10. -9 >> 1. 1 bitShift: -1. 0 bitInvert}
             is: #(8 14 6 1024 -5 0 -1).
        self value: 1 << 100 >> 98 is: 4.
        self value: -1 >> 1000 is: -1.
        self value: (255 printString: 16) is: 'FF'
    ]

    testOverflow [ | most least |
        most := 36028797018963967. least := -36028797018963968.
        self value: {most + 1. least - 1. least negated. least // -1}
             prints: '(36028797018963968 -36028797018963969 36028797018963968 36028797018963968)'.
        self value: most + 1 - 1 == most is: true.
        self value: most * most prints: '1298074214633706835075030044377089'.
        self value: most * most // most == most is: true.
        self value: -9223372036854775808 // -1 prints: '9223372036854775808'.
        self value: 18446744073709551615 + 1 prints: '18446744073709551616'.
        self value: 25 factorial prints: '15511210043330985984000000'.
        self value: (30 factorial gcd: (2 raisedTo: 100)) is: 1 << 26.
        self value: ((2 raisedTo: 100) isKindOf: LargeInteger) is: true
    ]

    testComparisons [ | big |
        big := 2 raisedTo: 80.
        self value: {1 < 1.5. 2 = 2.0. big > 1.0e20. big = big asFloat. big + 1 > big asFloat. big + 1 = big}
             is: #(true true true true true false).
        self value: 9007199254740993 > 9007199254740992.0 is: true.
        self value: {-9223372036854775808 = -9223372036854775809. -9223372036854775809 = -9223372036854775808} is: #(false false).
        self value: (Set new add: big; add: big + 0; add: big asFloat; add: big + 1; size) is: 2.
        self value: {-1 sqrt < 0. -1 sqrt >= 0. -1 sqrt isNaN. 3 = 'three'} is: #(false false true false)
    ]

    testFloats [
        self value: {2.5 rounded. -2.5 floor. 2.1 ceiling. -2.9 truncated. 3 asFloat. 16 sqrt. 2 raisedTo: -1}
             is: #(3 -3 3 -2 3.0 4.0 0.5).
        self value: 1.0e20 asInteger prints: '100000000000000000000'.
        self value: {'12' asNumber. '-1.5e2' asNumber. '1x' asNumber. '' asNumber} is: #(12 -150.0 nil nil).
        self value: {-3 abs. -3 sign. 4 even. 4 odd. 0.0 isZero. 3 isInteger. 3.0 isInteger} is: #(3 -1 true false true true false)
    ]

    testFoundationsNumbers [ | five |
        five := NSNumber numberWithInt: 5.
        self value: {five + 1. five = 5. five < 6. (NSNumber numberWithFloat: 0.5) * 2} is: #(6 true true 1.0).
        self value: ((1 to: 9) at: five) is: 5
    ]

    "A loop keeps the bare integer beside its variable, which must follow every kind of assignment."
    testVariablesOfALoop [ | a b seen |
        a := 3. seen := OrderedCollection new.
        1 to: 5 do: [:i |
            b := a * (a := a * 1000003 + i) // 7.
            seen add: b \\ 1000.
            i = 3 ifTrue: [a := b := a \\ 11].
            i = 4 ifTrue: [a := 2.5 floor + a]].
        self value: seen is: #(718 474 595 762 724)
    ]

    "Near a power of two, where the representations change."
    random [
        seed := seed * 6364136223846793005 + 1442695040888963407 bitAnd: 16rFFFFFFFFFFFFFFFF.
        ^(1 << (#(0 3 27 31 54 55 56 62 63 64 70) at: seed >> 33 \\ 11 + 1)) + (seed >> 50 \\ 5 - 2)
            * (seed >> 60 \\ 2 * 2 - 1)
    ]

    randomReal [ | pool |
        pool := #(0 -0.0 0.0 1 -3 0.1 2.5 -7.25 1.0e18 3.0e-19 1.0e300 1.0e-300 9007199254740993 9007199254740992.0 36028797018963967).
        self random.
        ^pool at: seed >> 33 \\ pool size + 1
    ]

    testFormulasOfReals [ | wrong send |
        seed := 2. wrong := OrderedCollection new.
        send := [:left :selector :right | left perform: selector with: right].
        1500 timesRepeat: [ | a b c agree |
            a := self randomReal. b := self randomReal. c := self randomReal.
            agree := [:inLine :sent |
                (inLine on: ZeroDivide do: [#zero]) printString = (sent on: ZeroDivide do: [#zero]) printString
                    ifFalse: [wrong add: {a. b. c}]].
            agree value: [a * b + c] value: [send value: (send value: a value: #* value: b) value: #+ value: c].
            agree value: [a - (b / c)] value: [send value: a value: #- value: (send value: b value: #/ value: c)].
            agree value: [0.5 * a / b] value: [send value: (send value: 0.5 value: #* value: a) value: #/ value: b].
            agree value: [a + b <= c] value: [send value: (send value: a value: #+ value: b) value: #<= value: c].
            agree value: [a > b] value: [send value: a value: #> value: b]].
        self value: wrong is: #()
    ]

    "A formula in line must agree with its messages, and those with arithmetic far from any limit."
    testFormulasAtTheLimits [ | wrong far |
        seed := 1. wrong := OrderedCollection new. far := 1 << 200.
        2000 timesRepeat: [ | a b c agree |
            a := self random. b := self random. c := self random.
            agree := [:inLine :selector |
                (inLine = (a perform: selector with: b) and: [inLine class == (a perform: selector with: b) class])
                    ifFalse: [wrong add: {a. selector. b}]].
            agree value: a + b value: #+; value: a - b value: #-; value: a * b value: #*.
            agree value: a < b value: #<; value: a >= b value: #>=; value: a = b value: #=.
            agree value: (a bitAnd: b) value: #bitAnd:; value: (a bitXor: b) value: #bitXor:.
            (a + b - c = (far + a + b - c - far) and: [a * b + c = (far * a * b // far + c)])
                ifFalse: [wrong add: {a. b. c}].
            (a << 7 = (a * 128) and: [a >> 7 = (a // 128)]) ifFalse: [wrong add: a].
            b = 0 ifFalse: [
                agree value: a / b value: #/.
                (a // b = (a * far // (b * far)) and: [a // b * b + (a \\ b) = a and: [(a quo: b) * b + (a rem: b) = a]])
                    ifFalse: [wrong add: {a. b}]]].
        self value: wrong is: #()
    ]

    testFunctions [
        self value: ({1 sin. 1 cos. 1 tan. 1 arcTan. 2 ln. 1 exp. 1e400 ln} collect: [:each | (each * 1000) rounded])
             is: #(841 540 1557 785 693 2718 921034).
        self value: {(1 << 2000) sqrt = (1 << 1000). (1 << 2001) sqrt = (2 sqrt * (1 << 1000)). -0.0 abs} is: #(true true 0.0).
        self value: {0 positive. -1 positive. -0.5 negative. 0 negative. 1.0 isFloat. 1 isFloat} is: #(true false true false true false).
        self value: {1 // 0.1. -1 // 0.1. 1 quo: 0.1. 1 \\ 0.1 > 0.09} is: #(9 -10 9 true)
    ]

    testEqualityIsSymmetric [ | big |
        big := 1 << 80.
        self value: {big asFloat = (big + 1). big + 1 = big asFloat. big asFloat = big. big asFloat compare: big + 1. big asFloat compare: big - 1}
             is: #(false false true -1 1)
    ]
]
