"No header is imported: shapes.m is compiled along with this."

Object subclass: Calculator [
    | base kept |
    + calculatorWithBase: number [ ^self new base: number ]
    base: number [ base := number ]
    add: amount [ ^base + amount ]
    addTwice: amount [ ^self add: (self add: amount) ]
    half: real [ ^real / 2 ]
    isLong: text [ ^text size > 4 ]
    nameOf: selector [ ^selector , '!' ]
    grow: range [ ^{range location. range length + 10} ]
    rectFrom: origin [ ^{origin. origin x @ (origin y * 4)} ]
    a: a b: b c: c d: d e: e f: f g: g [ ^a + b + c + d + e + f + g ]
    keep: block [ kept := block ]
    useKept [ ^kept value: 14 ]
    adder [ ^[:number | number + base] ]
    tooMuch [ ^40000 ]
    plus: other [ ^base + other ]
    widen: floats [ ^{floats at: 3. 0. floats at: 1} ]
    narrow: longs [ ^{(longs at: 1) / 2. 0. (longs at: 3) / 2} ]
    quarter: real [ ^real / 4 ]
]

Shape subclass: Circle [
    | radius +tidied |
    + tidied [ ^tidied ]
    initWithRadius: length [ super initWithCorners: 0. radius := length ]
    area [ ^radius * radius * 3 + super area ]
    boundsAt: origin [ ^{(super boundsAt: origin) origin. {radius * 2. radius * 2}} ]
    tidy [ tidied := radius ]
    description [ ^'a circle of ' , radius printString ]
    compare: other [ ^(self area - other area) sign ]
    = other [ ^self area = other area ]
    hash [ ^radius ]
]

Test subclass: MixedTests [
    testSubclassOfObjectiveC [ | circle |
        circle := Circle alloc initWithRadius: 2.
        self value: circle summary is: '12.5 1 4 4 -1'.
        self value: {circle corners. circle isRound. (circle setCorners: 5) corners} is: #(0 true 5).
        self value: (Shape alloc initWithCorners: 3) summary is: '0.5 0 4 1 -1'
    ]

    testFoundationCallsOverrides [ | circles |
        circles := #(3 1 2 1) collect: [:each | Circle alloc initWithRadius: each].
        self value: ((circles sortedArrayUsingSelector: #compare:) componentsJoinedByString: ',')
             is: 'a circle of 1,a circle of 1,a circle of 2,a circle of 3'.
        self value: (NSSet setWithArray: circles) count is: 3
    ]

    testOverrideThatDeallocSends [
        self isCollected ifTrue: [^self].
        C run_in_pool: [Circle alloc initWithRadius: 9].
        self value: Circle tidied is: 9
    ]

    testCallsFromObjectiveC [ | calculator |
        calculator := Calculator calculatorWithBase: 10.
        self value: (C ask_with_types: calculator) is: '7 1.5 1 0 add:! 12 8 28 11'.
        self value: (C ask_with_blocks: calculator) is: '42 15'.
        self value: ((C ask_for_too_much: calculator) hasSuffix: 'mixed.st:18: 40000 does not fit the C type short') is: true
    ]

    testSubclassInObjectiveC [
        self value: C use_smalltalk_classes is: '3 6'.
        self value: ((Doubler calculatorWithBase: 1) addTwice: 2) is: 14
    ]

    testProxies [
        self value: (Stand standFor: 'four') length is: 4.
        self value: ((Stand standFor: Shape new) boundsAt: 1 @ 2) prints: '{{1.0 2.0} {1.0 2.0}}'.
        self value: ((Stand standFor: (Calculator calculatorWithBase: 1)) add: 2) is: 3.
        self value: (C ask_with_types: (Stand standFor: (Calculator calculatorWithBase: 10))) is: '7 1.5 1 0 add:! 12 8 28 11'
    ]

    testIntegers [
        self value: {Mirror char: -128. Mirror byte: 255. Mirror short: -32768. Mirror unichar: $é. Mirror int: -2147483648. Mirror unsigned: 4294967295}
             is: #(-128 255 -32768 233 -2147483648 4294967295).
        self value: {Mirror long: -9223372036854775808. Mirror unsignedLong: 18446744073709551615. Mirror int: 3.0}
             is: #(-9223372036854775808 18446744073709551615 3).
        self value: {Mirror truth: true. Mirror truth: false. Mirror truth: nil. Mirror bit: true. Mirror newCount} is: #(true false false true 7)
    ]

    testOtherScalars [
        self value: {Mirror float: 0.5. Mirror double: 3. Mirror double: 1 << 70. Mirror longDouble: 1.25} is: {0.5. 3.0. (1 << 70) asFloat. 1.25}.
        self value: {Mirror selector: #at:put:. Mirror selector: 'size'. Mirror text: 'héllo'. Mirror text: nil. Mirror class: Shape. Mirror pointer: nil}
             is: {#at:put:. #size. 'héllo'. nil. Shape. nil}.
        self value: (Mirror a: 1 b: 2.5 c: 'three' d: $4 e: 5.5 f: 6 g: {0. 7} h: -8) is: '1 2.5 three 4 5.5 6 7 -8'
    ]

    testStructs [ | range rect |
        range := 'hello world' rangeOfString: 'wor'.
        self value: {range location. range length. 'hello world' substringWithRange: range} is: #(6 3 'wor').
        self value: ('hello' rangeOfString: 'x') location = NSNotFound is: true.
        rect := Mirror rect: {1 @ 2. #(3 4)}.
        self value: {rect origin y. rect size width. (Mirror point: rect size) at: 2} is: #(2.0 3.0 4.0).
        self value: (Mirror odd: #($a (1 -2) 0.5)) prints: '{97 {1 -2} 0.5}'
    ]

    testWhatProcessorsPassDifferently [ | buffer |
        self value: {Mirror longs: #(1 2 3). Mirror floats: #(1 2 3.5). (Stand standFor: Mirror) longs: #(4 5 6)} prints: '({1 2 3} {1.0 2.0 3.5} {4 5 6})'.
        self value: (C ask_for_wide_values: Calculator new) is: '1.5 0.5 1.25'.
        self value: C least_char + 0 is: LeastChar.
        buffer := NSMutableData dataWithLength: 64.
        C snprintf: {buffer. 64. '%ld%ld%ld%ld%ld%ld %g %ld'. 1. 2. 3. 4. 5. 6. 0.5. 7}.
        self value: (NSString stringWithUTF8String: buffer) is: '123456 0.5 7'
    ]

    testValuesThatDoNotFit [
        self block: [Mirror char: 128] raises: ConversionError with: '128 does not fit the C type char'.
        self block: [Mirror int: 2147483648] raises: ConversionError with: '2147483648 does not fit the C type int'.
        self block: [Mirror unsignedLong: -1] raises: ConversionError with: '-1 does not fit the C type unsigned long'.
        self block: [Mirror long: 1 << 63] raises: ConversionError with: '9223372036854775808 does not fit the C type long'.
        self block: [Mirror unsignedLong: 1 << 64] raises: ConversionError with: '18446744073709551616 does not fit the C type unsigned long'.
        self block: [Mirror int: 1.5] raises: ConversionError with: '1.5 does not fit the C type int'.
        self block: [Mirror int: nil] raises: ConversionError with: 'nil does not fit the C type int'.
        self block: [Mirror bit: 2] raises: ConversionError with: '2 does not fit the C type bool'.
        self block: [Mirror float: 1.0e39] raises: ConversionError with: '1.0e39 does not fit the C type float'.
        self block: [Mirror double: 'x'] raises: ConversionError with: '''x'' does not fit the C type double'.
        self block: [Mirror text: 3] raises: ConversionError with: '3 does not fit the C type char *'.
        self block: [Mirror class: 3] raises: ConversionError with: '3 does not fit the C type Class'.
        self block: [Mirror pointer: 3] raises: ConversionError with: '3 does not fit the C type ^v'.
        self block: [Mirror range: #(1 2 3)] raises: ConversionError with: 'an NSMutableArray does not fit the C type {_NSRange=QQ}'.
        self block: [Mirror complex: 1] raises: ConversionError with: 'a value of the C type "jD" cannot be passed'.
        self block: [C abs: 1 << 40] raises: ConversionError with: '1099511627776 does not fit the C type int'.
        self block: [C apply_twice: [:n | n / 4] from: 2] raises: ConversionError with: '0.5 does not fit the C type long'
    ]

    testBlocksAcrossLanguages [ | seen |
        seen := OrderedCollection new.
        #($a $b $c) enumerateObjectsUsingBlock: [:each :index :stop | seen add: {each. index}. stop value: index = 1].
        self value: seen is: #(($a 0) ($b 1)).
        self value: (#(1 3 2) sortedArrayUsingComparator: [:a :b | a < b ifTrue: [NSOrderedDescending] ifFalse: [NSOrderedAscending]]) is: #(3 2 1).
        self value: (C make_typed_block value: 2 value: 'abc') is: 6.0.
        self value: self firstThroughObjectiveC is: 5
    ]

    firstThroughObjectiveC [ #(5 6) enumerateObjectsUsingBlock: [:each :index :stop | ^each] ]

    testFunctions [ | buffer count |
        self value: {C sqrt: 16. C pow: 2 to: 10. C pow: {2. 3}. C strlen: 'héllo'. C toupper: $a} is: #(4.0 1024.0 8.0 6 65).
        self value: (C add_many: {1. 2. 3. 4. 5. 6. 7. 8.0}) is: 36.
        self value: (C scale_point: 1 @ 2 by: 1.5) prints: '{1.5 3.0}'.
        self value: (C apply_twice: [:n | n * 3] from: 2) is: 18.
        self value: (C NSStringFromRange: #(1 2)) is: '{1, 2}'.
        self value: {ShapeIsRound. ShapeIsHuge. ShapeScale. C ShapeScale} is: #(3 -5000000000 2.5 2.5).
        buffer := NSMutableData dataWithLength: 64. count := NSMutableData dataWithLength: 4.
        C fill: buffer count: count.
        self value: {C strchr: buffer for: $b. C abs: (C strlen: buffer)} is: #('bc' 3).
        C snprintf: {buffer. 64. '%ld %s %.1f %c'. 1 << 40. 'two'. 3.0. $4}.
        self value: (NSString stringWithUTF8String: buffer) is: '1099511627776 two 3.0 4'
    ]

    testAChangedMethodIsSeen [
        1 to: 3 do: [:answer | C replace_answer: Mirror with: answer. self value: Mirror answer is: answer]
    ]
]
