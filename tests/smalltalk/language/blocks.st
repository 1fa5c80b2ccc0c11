Test subclass: BlockTests [
    | field |

    counter [ | count | count := 0. ^[count := count + 1] ]

    testClosures [ | first second shared reader |
        first := self counter. second := self counter.
        first value; value.
        self value: {first value. second value} is: #(3 1).
        shared := 1. reader := [shared]. shared := 2.
        self value: reader value is: 2.
        [:x | [:y | field := x + y]] value: 1; yourself.
        ([:x | [:y | field := x + y]] value: 1) value: 2.
        self value: field is: 3
    ]

    testArguments [
        self value: {[] value. [:a] value: 1. [1. 2] value. [:a :b | a - b] value: 3 value: 1} is: #(nil nil 2 2).
        self value: ([:a :b :c | a + b + c] value: 1 value: 2 value: 3) is: 6.
        self value: ([:a :b :c :d | {a. b. c. d}] value: 1 value: nil value: 3 value: 4) is: #(1 nil 3 4).
        self value: ([:a :b :c :d :e :f :g | a + g] valueWithArguments: #(1 2 3 4 5 6 7)) is: 8.
        self value: [:a :b | a] numArgs is: 2
    ]

    testTemporaries [ | blocks outer |
        blocks := OrderedCollection new. outer := 'outer'.
        1 to: 3 do: [:i | | fresh | blocks add: [{i. fresh}]. fresh := fresh isNil].
        self value: (blocks collect: [:each | each value]) is: #((1 true) (2 true) (3 true)).
        self value: ([:x || outer | outer := x. outer ifNotNil: [:outer | outer + 1]] value: 1) is: 2.
        self value: outer is: 'outer'
    ]

    testVariableThatALoopChanges [ | last blocks |
        blocks := OrderedCollection new.
        1 to: 2 do: [:i | last := i. blocks add: [last]].
        self value: (blocks collect: #value) is: #(2 2)
    ]

    testRecursion [ | factorial |
        factorial := [:n | n = 0 ifTrue: [1] ifFalse: [n * (factorial value: n - 1)]].
        self value: (factorial value: 20) is: 2432902008176640000.
        factorial := nil
    ]

    firstEvenOf: numbers [ numbers do: [:each | each even ifTrue: [^each]]. ^#none ]

    descend: depth escape: escape [
        depth = 0 ifTrue: [escape value].
        self descend: depth - 1 escape: (depth = 3 ifTrue: [[^'left at 3']] ifFalse: [escape]).
        ^'came back to ' , depth printString
    ]

    returnThroughHandler [ [[^'returned'] value] on: Object do: [^'caught']. ^'fell through' ]

    returnThroughEnsure [ [^'returned'] ensure: [field := 'ensured']. ^'fell through' ]

    returnFromEnsure [ [^'first'] ensure: [^'second'] ]

    testNonLocalReturn [
        self value: {self firstEvenOf: #(1 4 6). self firstEvenOf: #(1)} is: #(4 none).
        self value: (self descend: 3 escape: nil) is: 'left at 3'.
        self value: (self descend: 4 escape: nil) is: 'came back to 4'.
        self value: self returnThroughHandler is: 'returned'.
        self value: {self returnThroughEnsure. field} is: #('returned' 'ensured').
        self value: self returnFromEnsure is: 'second'
    ]

    testConditions [ | yes no |
        yes := [1]. no := [2].
        self value: {true ifTrue: [1]. false ifTrue: [1]. true ifFalse: [1]. false ifFalse: [1]} is: #(1 nil nil 1).
        self value: {1 < 2 ifTrue: [1] ifFalse: [2]. 1 < 2 ifFalse: [1] ifTrue: [2]. nil ifTrue: [1] ifFalse: [2]} is: #(1 2 2).
        self value: {true ifTrue: yes. false ifTrue: yes ifFalse: no. nil ifFalse: no. true ifFalse: no ifTrue: yes} is: #(1 2 2 1).
        self value: {true and: [3]. false and: [1 / 0]. true or: [1 / 0]. false or: [nil]} is: #(3 false true nil).
        self value: {true and: yes. false and: yes. false or: no} is: #(1 false 2).
        self value: ((NSNumber numberWithBool: true) ifTrue: [1]) is: 1
    ]

    testNilTests [ | one double |
        one := [1]. double := [:x | x * 2].
        self value: {nil ifNil: [1]. 5 ifNil: [1]. nil ifNotNil: [1]. 5 ifNotNil: [1]. 5 ifNotNil: [:x | x * 2]} is: #(1 5 nil 1 10).
        self value: {nil ifNil: [1] ifNotNil: [:x | x]. 5 ifNotNil: [:x | x] ifNil: [1]} is: #(1 5).
        self value: {nil ifNil: one. 5 ifNil: one. nil ifNotNil: double. 5 ifNotNil: double. 5 ifNil: one ifNotNil: one} is: #(1 5 nil 10 1)
    ]

    countToTen [ | n | n := 0. [n := n + 1. n = 10 ifTrue: [^n]] repeat ]

    testWhile [ | n condition body |
        n := 0.
        [n < 5] whileTrue: [n := n + 1].
        [n = 8] whileFalse: [n := n + 1].
        [n := n + 1. n < 12] whileTrue.
        [n := n + 1. n > 13] whileFalse.
        self value: n is: 14.
        condition := [n < 20]. body := [n := n + 2].
        condition whileTrue: body.
        self value: {n. self countToTen} is: #(20 10)
    ]

    from: first to: last by: step [ | seen |
        seen := OrderedCollection new.
        first to: last by: step do: [:each | seen add: each].
        ^seen
    ]

    testCounting [ | seen note last |
        seen := OrderedCollection new. note := [:each | seen add: each]. last := 3.
        1 to: last do: [:i | last := 9. seen add: i].
        5 to: 4 do: [:i | seen add: #never].
        9 to: 4.5 by: -2 do: [:i | seen add: i].
        last to: 10 do: [:i | seen add: i].
        1 to: 2 do: note. 6 to: 0 by: -3 do: note.
        self value: seen is: #(1 2 3 9 7 5 9 10 1 2 6 3 0).
        self value: (self from: 0.5 to: 1.5 by: 0.5) is: #(0.5 1.0 1.5).
        self value: (self from: 3 to: 1 by: -1) is: #(3 2 1).
        self value: (self from: 36028797018963967 to: 36028797018963968 by: 1) is: #(36028797018963967 36028797018963968).
        self block: [self from: 1 to: 2 by: 0] raisesSomewhere: ConversionError
    ]

    block: block raisesSomewhere: kind [ self value: (block on: kind do: [#raised]) is: #raised ]

    testTimesRepeat [ | n more |
        n := 0. more := [n := n + 10].
        3 timesRepeat: [n := n + 1]. 0 timesRepeat: [n := 99]. n timesRepeat: [n := n + 1]. 2 timesRepeat: more.
        self value: n is: 26
    ]

    testCountingPastTheSmallIntegers [ | count |
        count := 0.
        0 to: 1 << 60 by: 18014398509481984 do: [:i | count := count + 1].
        self value: count is: 65.
        count := 0.
        36028797018963960 to: 36028797018963970 do: [:i | count := count + 1].
        self value: count is: 11
    ]
]
