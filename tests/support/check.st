"What the tests of Smalltalk use. The arguments name the test classes, and each method of theirs that
starts with `test` runs on a new instance. Every check also forces a collection."

<import: 'smalltalk_tests.h'>

Object subclass: Test [
    | +checks +failures |

    + runAll: names [
        checks := 0. failures := 0.
        names do: [:name | | class |
            class := Smalltalk at: name.
            (C tests_of: class) do: [:test | test displayNl. class new perform: test]].
        (checks = 0 or: [failures > 0]) ifTrue: [Smalltalk exit: 1]
    ]

    isCollected [ ^NSGarbageCollector defaultCollector notNil ]

    collect [ NSGarbageCollector defaultCollector collectExhaustively ]

    check: isRight otherwise: problem [
        checks := checks + 1.
        isRight == true ifFalse: [
            failures := failures + 1.
            ETTranscript show: 'failed: '; show: problem value; cr]
    ]

    value: actual is: expected [
        self collect.
        self check: actual printString = expected printString
             otherwise: [actual printString , ' is not ' , expected printString]
    ]

    value: actual prints: text [
        self collect.
        self check: actual printString = text otherwise: [actual printString , ' does not print as ' , text]
    ]

    "smalltalk_tests.m has block:raises:with:, which adds the line of its sender."
    block: block raises: kind with: text line: line [
        [block value. self check: false otherwise: [line , ': nothing raised ' , text]]
            on: kind do: [:exception |
                self collect.
                self check: exception reason = (line , ': ' , text)
                     otherwise: [exception reason printString , ' is not ' , line , ': ' , text]]
    ]
]

"It counts those of its instances that have ended, in either mode."
Object subclass: Mortal [
    | next +ended |
    + ended [ ^ended ifNil: [0] ]
    + resetCount [ ended := 0 ]
    next [ ^next ]
    next: another [ next := another ]
    dealloc [ self noteEnd. super dealloc ]
    finalize [ self noteEnd. super finalize ]
    noteEnd [ ended := Mortal ended + 1 ]
]

Object subclass: SmalltalkTool [
    run [ Test runAll: Smalltalk arguments ]
]
