Mortal subclass: Leaver [
    leave [ | before |
        before := Leaver hasLeft.
        next at: 1 put: nil.
        ^Leaver hasLeft = before
    ]
    noteEnd [ left := Leaver hasLeft + 1 ]
]
Leaver extend [ | +left | + hasLeft [ ^left ifNil: [0] ] ]

Test subclass: MemoryTests [
    | field +held |

    "Whatever the block leaves behind is gone afterwards. The stack may keep a few by chance."
    ended: count after: block [
        self collect. Mortal resetCount.
        C run_in_pool: block.
        self collect.
        self value: (Mortal ended between: (self isCollected ifTrue: [count - 5] ifFalse: [count]) and: count + 5) is: true
    ]

    find: object [ {object. 1} do: [:each | each == object ifTrue: [^each]] ]
    newMortal [ ^Mortal new ]
    copy [ ^Mortal new ]

    testNothingLeaks [
        self ended: 100 after: [100 timesRepeat: [Mortal new next: 3]].
        self ended: 200 after: [100 timesRepeat: [ | a b | a := Mortal alloc init. [b := a. b next: self newMortal] value]].
        self ended: 100 after: [100 timesRepeat: [self find: self copy]].
        self ended: 100 after: [100 timesRepeat: [ | one | one := self perform: #newMortal. [one missing] on: Error do: [one]]].
        self ended: 200 after: [100 timesRepeat: [Dictionary new at: Mortal new put: {Mortal new}; collect: #yourself]].
        self ended: 100 after: [(1 to: 100) inject: nil into: [:last :each | Mortal new]]
    ]

    testEveryKindOfVariableKeepsItsObject [ | temporary captured |
        self collect. Mortal resetCount.
        field := Mortal new next: 1. held := Mortal new next: 2. temporary := Mortal new next: 3.
        captured := [:object | [object]] value: (Mortal new next: 4).
        self collect. C autumn_collect_cycles.
        self value: {field next. held next. temporary next. captured value next} is: #(1 2 3 4)
    ]

    forget [ field := nil. self collect ]

    "Under ARC the instance variable has the only count."
    testReceiverOutlivesItsVariable [
        field := [:test | test forget. 'alive' , ' and well'] copy.
        self value: (field value: self) is: 'alive and well'.
        field := Account named: 'Ann'.
        self value: {field. self forget} first owner is: 'Ann'
    ]

    testCollector [ | collector |
        collector := NSGarbageCollector defaultCollector.
        self value: collector notNil is: (C getenv: 'MODE') = 'collected'.
        collector disable.
        self value: collector isEnabled is: (collector ifNotNil: [false]).
        collector enable; collectIfNeeded.
        self value: collector isEnabled is: (collector ifNotNil: [true])
    ]

    testLoopsReleaseAsTheyGo [ | most |
        self isCollected ifTrue: [^self].
        Mortal resetCount. most := 0.
        1 to: 100 do: [:i | NSArray arrayWithObject: Mortal new. most := most max: i - Mortal ended].
        Mortal resetCount.
        (1 to: 100) do: [:i | NSArray arrayWithObject: Mortal new. most := most max: i - Mortal ended].
        self value: most is: 1
    ]

    testSymbolHoldsWhatALoopLends [ | array |
        array := Array new: 1.
        C run_in_pool: [array at: 1 put: (Leaver new next: array)].
        self value: (array collect: #leave) is: #(true)
    ]
]
