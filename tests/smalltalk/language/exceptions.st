Error subclass: Overdrawn [
    | amount |
    amount [ ^amount ]
    amount: number [ amount := number ]
]

Overdrawn subclass: Blamed [ name [ ^'Ann' ] ]

Test subclass: ExceptionTests [
    testHandling [
        self value: ([1] on: Error do: [2]) is: 1.
        self value: ([Error signal: 'no'. 1] on: Error do: [:e | e messageText]) is: 'no'.
        self value: ([(Overdrawn new amount: 5) signal] on: Overdrawn do: [:e | {e amount. e name. e messageText}]) is: #(5 'Overdrawn' 'Overdrawn').
        self value: ([[1 / 0] on: Overdrawn do: [#inner]] on: ZeroDivide do: [#outer]) is: #outer.
        self value: ([1 / 0] on: {Overdrawn. ZeroDivide} do: [:e | e class]) is: ZeroDivide.
        self value: ([self error: 'mine'] on: 'Error' do: #messageText) is: 'mine'
    ]

    testFoundationsExceptions [
        self value: ([#() objectAtIndex: 3] on: NSException do: [:e | e name]) is: NSRangeException.
        self value: ([(NSException exceptionWithName: 'Odd' reason: 'why' userInfo: nil) raise] on: 'Odd' do: [:e | e messageText]) is: 'why'
    ]

    testLeavingAHandler [ | tries |
        tries := 0.
        self value: ([tries := tries + 1. 6 / (tries - 1)] on: ZeroDivide do: [:e | e retry]) is: 6.
        self value: ([1 / 0] on: Error do: [:e | e return: 1. 2]) is: 1.
        self value: ([[1 / 0] on: Error do: [:e | e pass]] on: Error do: [:e | e name]) is: 'ZeroDivide'.
        self value: ([[1 / 0] on: Error do: [:e | e signal: 'again']] on: ZeroDivide do: #messageText) is: 'again'
    ]

    testEnsure [ | log |
        log := OrderedCollection new.
        self value: ([log add: 1] ensure: [log add: 2]) is: 1.
        [[[1 / 0] ensure: [log add: 3]] ensure: [log add: 4]] on: Error do: [log add: 5].
        [log add: 6] ifCurtailed: [log add: #never].
        [[1 / 0] ifCurtailed: [log add: 7]] on: Error do: [].
        self value: log is: #(1 2 3 4 5 6 7)
    ]

    testMessageNotUnderstood [
        self block: [3 frobnicate] raises: MessageNotUnderstood with: '3 does not understand #frobnicate'.
        self block: [Object new at: 1 put: 2] raises: MessageNotUnderstood with: 'an NSObject does not understand #at:put:'.
        self block: [Account open] raises: MessageNotUnderstood with: 'Account does not understand #open'.
        self block: ['text' + 1] raises: MessageNotUnderstood with: '''text'' does not understand #plus:'.
        self block: [[] size] raises: MessageNotUnderstood with: 'a block does not understand #size'
    ]

    blockThatReturns [ ^[^1] ] testDeadContext [ self block: self blockThatReturns raises: BlockCannotReturn with: '^ cannot return from a method that has already ended' ]

    testReturnFromAnotherThread [ | outcome lock |
        lock := NSCondition new. lock lock.
        NSThread detachNewThreadWithBlock: [ | text |
            text := [^#returned] on: BlockCannotReturn do: #messageText.
            lock lock. outcome := text. lock signal; unlock].
        [outcome isNil] whileTrue: [lock wait].
        lock unlock.
        self value: outcome is: '^ cannot return from a method that runs on another thread'
    ]

    testWrongArgumentCount [
        self block: [[:a | a] value] raises: WrongArgumentCount with: 'the block takes 1 argument, not 0'.
        self block: [[] value: 1 value: 2] raises: WrongArgumentCount with: 'the block takes 0 arguments, not 2'.
        self block: [#(1) do: [:a :b | a]] raises: WrongArgumentCount with: 'the block takes 2 arguments, not 1'.
        self block: [1 to: 2 do: [3]] raises: WrongArgumentCount with: 'the block takes 0 arguments, not 1'.
        self block: [true ifTrue: [:a | a]] raises: WrongArgumentCount with: 'the block takes 1 argument, not 0'.
        self block: [3 perform: #max:] raises: WrongArgumentCount with: '#max: takes 1 argument, not 0'
    ]

    testDivisionByZero [ | zero |
        zero := 0.
        self block: [1 / zero] raises: ZeroDivide with: '1 cannot be divided by zero'.
        self block: [2 // 0] raises: ZeroDivide with: '2 cannot be divided by zero'.
        self block: [1 + 2 \\ zero + 1] raises: ZeroDivide with: '3 cannot be divided by zero'.
        self block: [1.5 / 0.0] raises: ZeroDivide with: '1.5 cannot be divided by zero'.
        self block: [(1 << 200) rem: 0] raises: ZeroDivide with: 'an STLargeInteger cannot be divided by zero'
    ]

    testWrongKinds [
        self block: [3 + nil] raises: ConversionError with: 'nil is not a number'.
        self block: [3 ifTrue: [1]] raises: ConversionError with: '3 is not true or false'.
        self block: [1 to: 'x' do: [:i | i]] raises: ConversionError with: '''x'' is not a number'.
        self block: [1.5 bitAnd: 1] raises: ConversionError with: '1.5 is not an integer'.
        self block: ['a' , 1] raises: ConversionError with: '1 is not a string'.
        self block: [[] on: 3 do: []] raises: ConversionError with: '3 is not the class or the name of an exception'.
        self block: [1 << (1 << 40)] raises: Error with: 'an integer cannot have more than 1073741824 bits'.
        self block: [10 raisedTo: 1e12] raises: Error with: 'an integer cannot have more than 1073741824 bits'.
        self block: [Object new perform: #release] raises: MessageNotUnderstood with: 'an NSObject does not understand #release'
    ]

    testAbsence [
        self block: [#(1 2) at: 0] raises: NSRangeException with: '0 is not an index from 1 to 2'.
        self block: [#(1 2) at: 3 put: 1] raises: NSRangeException with: '3 is not an index from 1 to 2'.
        self block: [#(1 2) detect: [:each | each > 2]] raises: NotFound with: 'no element satisfies the block'.
        self block: [Dictionary new at: #key] raises: NotFound with: '#key is not in the collection'.
        self block: [#() removeFirst] raises: NotFound with: 'the collection is empty'
    ]

    testAnExceptionKeepsItsVariables [
        self value: ([[(Overdrawn new amount: 5) signal: 'first'] on: Error do: [:e | e signal: 'second']]
                         on: Error do: [:e | {e amount. e messageText}]) is: #(5 'second').
        self value: ([(Blamed new amount: 6) signal: 'why'] on: Blamed do: [:e | {e amount. e name. e messageText}]) is: #(6 'Ann' 'why').
        self block: [Error new messageText: 'set before'; signal] raises: Error with: 'set before'.
        self value: ([1 / 0] on: Error do: [:e | e return. 2]) is: nil
    ]

    testRetriesReleaseAsTheyGo [ | tries |
        self isCollected ifTrue: [^self].
        tries := 0. Mortal resetCount.
        self value: ([NSArray arrayWithObject: Mortal new. tries := tries + 1. tries < 100 ifTrue: [1 / 0]. Mortal ended]
                         on: Error do: #retry) is: 98
    ]
]
