Object subclass: Account [
    | balance owner +opened |
    + initialize [ opened ifNil: [opened := 0] ]
    + named: aName [ opened := opened + 1. ^self new setOwner: aName ]
    + opened [ ^opened ]
    + kind [ ^'account' ]
    init [ self := super init. balance := 0 ]
    initWithBalance: amount [ self init. balance := amount. ^self ]
    setOwner: aName [ owner := aName ]
    owner [ ^owner ]
    balance [ ^balance ]
    deposit: amount [ | total | total := balance + amount. balance := total. ^self ]
    describe [ ^owner , ' has ' , balance printString ]
]

Account subclass: Savings [
    | rate |
    + kind [ ^'savings ' , super kind ]
    rate: percent [ rate := percent ]
    addInterest [ balance := balance + (balance * rate // 100) ]
    openedSoFar [ ^opened ]
    deposit: amount [ ^super deposit: amount; deposit: 1 ]
    describe [ ^[super describe , ' saved'] value ]
]

Account extend [
    | +audits |
    audit [ audits := (audits ifNil: [0]) + 1. ^{balance. audits} ]
    + unnamed [ ^self named: 'nobody' ]
]

NSString extend [ shout [ ^self uppercaseString ] ]
NSMutableString extend [ shout [ ^super shout , '!' ] ]
Integer extend [ fib [ ^self < 2 ifTrue: [self] ifFalse: [(self - 1) fib + (self - 2) fib] ] ]
BlockClosure extend [ twice [ self value. ^self value ] ]

Object subclass: Money [
    | cents |
    + of: amount [ ^self new cents: amount ]
    cents [ ^cents ]
    cents: amount [ cents := amount ]
    plus: other [ ^Money of: cents + other cents ]
    - other [ ^Money of: cents - other cents ]
    < other [ ^cents < other cents ]
    = other [ ^(other isKindOf: Money) and: [cents = other cents] ]
    | other [ ^'bar' ]
    -> other [ ^'arrow' ]
    hash [ ^cents ]
    printString [ ^cents printString , 'c' ]
]

"Each name means something else to C."
Object subclass: Awkward [
    | int id isa default |
    int: char linux: unix [ | struct NSObject st_1 defined errno |
        int := char. id := unix. isa := 3. default := 4.
        struct := NSObject := st_1 := defined := errno := 5.
        ^int + id + isa + default + struct + NSObject + st_1 + defined + errno ]
    if: a else: b while: c [ ^a + b + c ]
    NULL [ ^'null' ]
]

Object subclass: Echo [
    doesNotUnderstand: message [ ^{message selector} , message arguments ]
]

Object subclass: Relay [
    | target |
    target: anObject [ target := anObject ]
    forwardingTargetForSelector: selector [ ^target ]
]

Object subclass: Lonely [
    | field +times |
    + initialize [ times := (times ifNil: [0]) + 1 ]
    + times [ ^times ]
    initAs: other [ self := other. field := 1 ]
    missing [ ^super missing ]
    doesNotUnderstand: message [ ^message selector = #known ifTrue: [1] ifFalse: [super doesNotUnderstand: message] ]
    move: a to: b [ ^'two' ]
    move_to: a [ ^'one' ]
    hash [ ^-1 << 70 - 1 ]
    abstract [ self subclassResponsibility ]
]
Lonely subclass: Lonelier []
Object subclass: Late [ + initialize [ 1 printString ] ]
Object subclass: STMethod []

Test subclass: ClassTests [
    testVariables [ | account before |
        before := Account opened.
        account := (Account named: 'Ann') deposit: 30.
        self value: (account deposit: 12) balance is: 42.
        self value: (Savings named: 'Bob') openedSoFar is: before + 2.
        self value: Account new owner is: nil.
        self value: account audit is: {42. 1}.
        self value: Account unnamed audit is: {0. 2}
    ]

    testSuper [ | savings |
        savings := (Savings named: 'Bob') rate: 10.
        self value: (savings deposit: 99) addInterest describe is: 'Bob has 110 saved'.
        self value: Savings kind is: 'savings account'.
        self value: savings class is: Savings.
        self value: Savings superclass is: Account
    ]

    testInitializers [
        self value: (Account alloc initWithBalance: 7) balance is: 7.
        self value: (Account new initWithBalance: 8; yourself) balance is: 8.
        self value: (NSString alloc initWithUTF8String: 'a string that is not tiny') size is: 25
    ]

    testExtensions [
        self value: 'héllo' shout is: 'HÉLLO'.
        self value: 'abc' mutableCopy shout is: 'ABC!'.
        self value: 20 fib is: 6765.
        self value: ([:count | [count] twice] value: 3) is: 3.
        self value: ([] isKindOf: BlockClosure) is: true
    ]

    testPrecedence [
        self value: 2 + 3 * 4 is: 20.
        self value: 2 + (3 * 4) is: 14.
        self value: 2 + 3 squared is: 11.
        self value: (1 + 2 max: 2 * 2) is: 4.
        self value: 3-4 is: -1.
        self value: 3--4 is: 7.
        self value: 3*-4 is: -12
    ]

    testOperators [ | five seven |
        five := Money of: 5. seven := Money of: 7.
        self value: five + seven + five - seven prints: '10c'.
        self value: {five < seven. five > seven. five <= five. five >= seven} is: #(true false true false).
        self value: {five = (Money of: 5). five ~= (Money of: 5). five == (Money of: 5). five ~~ five}
             is: #(true false false false).
        self value: (five max: seven) is: seven.
        self value: {five | 1. five -> 1} is: #('bar' 'arrow').
        self value: (3 plus: 4) is: 7.
        self value: (five perform: #+ with: five) prints: '10c'.
        self value: (Set new add: five; add: (Money of: 5); size) is: 1
    ]

    testCascades [ | list |
        list := OrderedCollection new.
        self value: (list add: 1; add: 2; yourself) is: #(1 2).
        self value: (list add: 3; size + 1; last negated max: -9) is: -3.
        self value: (3 + 4; * 10) is: 30.
        self value: (list add: (list := 5); size) is: 4
    ]

    testOrderOfEvaluation [ | a log |
        a := 1.
        self value: a + (a := 10) + a is: 21.
        self value: {a. a := 2. a} is: #(10 2 2).
        self value: a * (a > 0 ifTrue: [a := 7]) is: 14.
        log := OrderedCollection new.
        (log add: 1) + (log add: 2) * ((log add: 3) - (log add: 4)).
        self value: log is: #(1 2 3 4)
    ]

    testNil [
        self value: (nil foo: 1) bar is: nil.
        self value: {nil isNil. nil notNil. 3 isNil. nil = nil. nil = 3. 3 = nil. nil ~= 3. nil not}
             is: #(true false false true false false true true).
        self value: nil printString is: 'nil'.
        self value: nil + 1 is: nil
    ]

    testNamesOfC [
        self value: (Awkward new int: 1 linux: 2) is: 35.
        self value: (Awkward new if: 1 else: 2 while: 3) is: 6.
        self value: Awkward new NULL is: 'null'
    ]

    testReflection [
        self value: (3 perform: #between:and: withArguments: #(1 5)) is: true.
        self value: ('abc' performSelector: #length) is: 3.
        self value: {3 respondsTo: #fib. 3 respondsTo: #fob. 3 isKindOf: Number. 'a' isString. #a isSymbol}
             is: #(true false true true true).
        self value: (Account perform: #new) balance is: 0.
        self value: Account new prints: 'an Account'
    ]

    testMissingMethods [
        self value: (Echo new at: 1 put: nil) is: {#at:put:. 1. nil}.
        self value: (Echo new a: 1 b: 2 c: 3 d: 4 e: 5 f: 6) size is: 7.
        self value: (Relay new target: 'four') length is: 4
    ]

    reasonOf: block [ ^block on: Error do: #messageText ]

    testSuperWithoutAMethod [
        self value: (self reasonOf: [Lonely new missing]) is: 'a Lonely does not understand #missing'.
        self value: {Lonely new known. self reasonOf: [Lonely new other]} is: #(1 'a Lonely does not understand #other')
    ]

    testInitializeRunsOnce [
        self value: {Lonely times. Lonelier times} is: #(1 1).
        self block: [Late foo] raises: MessageNotUnderstood with: 'Late does not understand #foo'
    ]

    testSelfThatIsReplaced [
        self value: (self reasonOf: [Lonely alloc initAs: nil]) is: 'self is nil, which has no variables of Lonely'.
        self value: (self reasonOf: [Lonely alloc initAs: 3]) is: 'self is 3, which has no variables of Lonely'.
        self value: (Lonely alloc initAs: Lonelier new) className is: 'Lonelier'
    ]

    testOddsAndEnds [
        self value: {Lonely new move: 1 to: 2. Lonely new move_to: 1} is: #('two' 'one').
        self value: (Set new add: Lonely new; size) is: 1.
        self value: {Account basicNew balance. #() className. Lonelier new isMemberOf: Lonely. STMethod new isMemberOf: STMethod}
             is: #(nil 'NSMutableArray' false true).
        self value: (self reasonOf: [Lonelier new abstract]) is: 'the class Lonelier has to supply this method'
    ]
]
