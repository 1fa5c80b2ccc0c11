Test subclass: LiteralTests [
    testComments [ "A comment may have 'quotes', ] and
        several lines." ^self value: 1 "here" + "and here" 2 is: 3 ]

    testIntegers [
        self value: {0. -7. 16rFF. 2r101. -36rZ. 1e3} is: #(0 -7 255 5 -35 1000).
        self value: 123456789012345678901234567890 prints: '123456789012345678901234567890'.
        self value: -16r10000000000000000 prints: '-18446744073709551616'
    ]

    testFloats [
        self value: {1.5. -0.25. 3.0. 1.5e3. 1e-2. 1.0e100. 2.5e-300} prints: '(1.5 -0.25 3.0 1500.0 0.01 1.0e100 2.5e-300)'.
        self value: 0.1 + 0.2 prints: '0.30000000000000004'
    ]

    testStrings [
        self value: 'it''s' size is: 4.
        self value: 'it''s' prints: '''it''''s'''.
        self value: '' size is: 0.
        self value: '"\n%@ ??/ */' size is: 12.
        self value: ('two
lines' at: 4) is: Character cr.
        self value: 'naïve 😀' asArray is: #($n $a $ï $v $e $  $😀).
        self value: ('abc' isKindOf: NSString) is: true
    ]

    testCharacters [
        self value: {$a value. $' value. $$ value. $é value. $😀 value} is: #(97 39 36 233 128512).
        self value: {$a asUppercase. 98 asCharacter. Character value: 99} is: #($A $b $c).
        self value: {$a == $a. $a < $b. $a isLetter. $a isDigit. $  isSeparator} is: #(true true true false true).
        self value: $a displayString is: 'a'
    ]

    testSymbols [
        self value: {#foo. #at:put:. #+. #'with space'} prints: '(#foo #at:put: #plus: #with space)'.
        self value: {#foo == #foo. #foo == 'foo' asSymbol. #foo = #bar. #foo = 'foo'} is: #(true true false true).
        self value: #foo size is: 3.
        self value: #foo asString is: 'foo'
    ]

    testArrays [
        self value: {} size is: 0.
        self value: {1 + 1. 'two'. nil. {#three}. } prints: '(2 ''two'' nil (#three))'.
        self value: #(1 -2 $a 'b' c d:e: nil true (3 #(4)) + #f) prints: '(1 -2 $a ''b'' #c #d:e: nil true (3 (4)) #plus: #f)'.
        self value: ({} isKindOf: NSArray) is: true.
        self value: ((1 to: 2) collect: [:each | #(0) add: each; yourself]) is: #((0 1) (0 2))
    ]

    testTruth [
        self value: {true. false. nil} prints: '(true false nil)'.
        self value: {true & false. true | false. true not. true xor: true} is: #(false true false false).
        self value: {true boolValue. false intValue} is: #(true 0)
    ]
]
