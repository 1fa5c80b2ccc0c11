Account extend [ compareLengths: other [ ^(owner size - other owner size) sign ] ]

Test subclass: CollectionTests [
    "The same five messages on each kind, given its numbers 1 to 4."
    enumerate: collection [ | sum |
        sum := 0.
        collection do: [:each | sum := sum + each].
        self value: sum is: 10.
        self value: (collection collect: [:each | each * each]) asArray sorted is: #(1 4 9 16).
        self value: (collection select: [:each | each even]) asArray sorted is: #(2 4).
        self value: (collection reject: [:each | each > 1]) asArray is: #(1).
        self value: (collection detect: [:each | each squared = 9]) is: 3.
        self value: (collection detect: [:each | each > 9] ifNone: [#none]) is: #none.
        self value: (collection inject: 1 into: [:product :each | product * each]) is: 24.
        self value: {collection size. collection isEmpty. collection includes: 3. collection count: #odd.
                     collection anySatisfy: #even. collection allSatisfy: #even} is: #(4 false true 2 true false)
    ]

    testEachKind [ | dictionary table map |
        dictionary := Dictionary new.
        table := NSHashTable hashTableWithOptions: NSPointerFunctionsStrongMemory.
        map := NSMapTable strongToStrongObjectsMapTable.
        1 to: 4 do: [:i | dictionary at: i printString put: i. table addObject: i. map setObject: i forKey: i printString].
        {#(1 2 3 4). #(1 2 3 4) copy. #(1 2 3 4) asSet. 1 to: 4. dictionary. dictionary copy. table. map}
            do: [:each | self enumerate: each]
    ]

    testArrays [ | array |
        array := Array new: 3.
        array at: 1 put: 'a'; at: 3 put: $c.
        self value: array is: #('a' nil $c).
        self value: {array first. array at: 2. array last. array indexOf: nil. array indexOf: 7} is: #('a' nil $c 2 0).
        array withIndexDo: [:each :index | array at: index put: index].
        self value: array , #(4) reversed is: #(1 2 3 4).
        self value: {array copyFrom: 2 to: 3. array copyFrom: 2 to: 1. array reversed} is: #((2 3) () (3 2 1)).
        array addFirst: 0; addLast: 4; addAll: (5 to: 6).
        self value: {array removeFirst. array removeLast. array removeAt: 2. array remove: 4. array remove: 9 ifAbsent: [#no]} is: #(0 6 2 4 no).
        self value: array is: #(1 3 5)
    ]

    testSorting [ | words |
        words := #('pear' 'fig' 'plum' 'yam').
        self value: words sorted is: #('fig' 'pear' 'plum' 'yam').
        self value: (words sorted: [:a :b | a size <= b size]) is: #('fig' 'yam' 'pear' 'plum').
        self value: (words sort: [:a :b | a size > b size]; yourself) is: #('pear' 'plum' 'fig' 'yam')
    ]

    testDictionaries [ | ages key pairs |
        ages := Dictionary new. key := Object new. pairs := OrderedCollection new.
        ages at: #ann put: 30; at: key put: 1; at: nil put: nil.
        self value: {ages at: #ann. ages at: key. ages at: nil. ages at: #bob ifAbsent: [0]. ages includesKey: nil} is: #(30 1 nil 0 true).
        self value: {ages at: #bob ifAbsentPut: [40]. ages at: #bob ifAbsentPut: [50]. ages removeKey: key} is: #(40 40 1).
        ages keysAndValuesDo: [:name :age | pairs add: {name. age}. ages removeKey: name].
        self value: pairs is: #((ann 30) (nil nil) (bob 40)).
        self value: (ages at: 1 put: $a; select: [:each | true]) prints: 'Dictionary(1->$a)'
    ]

    testStrings [ | shown |
        self value: ('hello' collect: #asUppercase) , ('hello' select: [:each | each = $l]) is: 'HELLOll'.
        self value: ('ab' collect: #value) is: #(97 98).
        self value: {'hello' at: 2. 'hello' copyFrom: 2 to: 4. 'añb' reversed. 'a' < 'b'. 'a' = 'a'. '' isEmpty} is: #($e 'ell' 'bña' true true true).
        shown := ''.
        #(1 2 3) do: [:each | shown := shown , each printString] separatedBy: [shown := shown , ', '].
        self value: shown is: '1, 2, 3'
    ]

    testIntervals [
        self value: {(1 to: 0) size. (10 to: 1 by: -3) asArray. (0 to: 1 by: 0.5) asArray} is: #(0 (10 7 4 1) (0.0 0.5 1.0)).
        self value: ((1 to: 100) inject: 0 into: #+) is: 5050.
        self value: (1 to: 9 by: 2) prints: '(1 to: 9 by: 2)'
    ]

    testPrintingACycle [ | ring |
        ring := {1}. ring add: ring.
        self value: ring prints: '(1 ...)'.
        ring removeLast
    ]

    "The element must outlive its place."
    testReplacingWhileSelecting [ | array |
        array := {Account named: 'Ann'}.
        self value: (array select: [:each | array at: 1 put: nil. self collect. true]) first owner is: 'Ann'
    ]

    testReplacingWhileSorting [ | array |
        array := #('Cy' 'Ann' 'Bob') collect: [:each | Account named: each].
        self value: ([array sort: [:a :b | 1 to: 3 do: [:i | array at: i put: nil]. self collect. true]] on: Error do: #name)
             is: NSGenericException.
        self value: (array collect: #owner) is: #('Cy' 'Ann' 'Bob').
        self value: (array at: 1 put: 5; first) is: 5
    ]

    testSortingBySelector [ | accounts |
        accounts := #('pear' 'fig' 'plum' 'yam') collect: [:each | Account named: each].
        self value: ((accounts sortedArrayUsingSelector: #compareLengths:) collect: #owner) is: #('fig' 'yam' 'pear' 'plum')
    ]

    testSymbolsReachNil [
        self value: {#(1 nil) reject: #isNil. #(nil 2) collect: #printString. #(nil 2) collect: #negated} is: #((1) ('nil' '2') (nil -2)).
        self value: {nil perform: #notNil. nil perform: #== with: nil. nil perform: #= with: nil. nil perform: #~= with: 1. nil perform: #yourself}
             is: #(false true true true nil)
    ]

    testOtherMessages [ | table keys |
        self value: {Array with: 1. Array with: nil with: 2 with: 3. Array new: 2 withAll: $a. OrderedCollection new: 3} is: #((1) (nil 2 3) ($a $a) ()).
        self value: {#() notEmpty. #() ifEmpty: [1]. #(2) ifEmpty: [1]. #(2) ifNotEmpty: #first. (1 to: 2) asOrderedCollection} is: #(false 1 (2) 2 (1 2)).
        table := Dictionary new at: 1 put: $a; yourself. keys := OrderedCollection new.
        table keysDo: [:key | keys add: key]. #(7) doWithIndex: [:each :index | keys add: each + index].
        self value: {keys. table keys. table values. table removeKey: 2 ifAbsent: [#no]. table removeKey: 1 ifAbsent: [#no]} is: #((1 8) (1) ($a) no $a).
        self value: {'añb' first. 'añb' last. 'añb' indexOf: $b. 'a' indexOf: $z. '4.5' asInteger. 'x' asInteger. 'AÑ' asLowercase. $Ñ isUppercase}
             is: #($a $b 3 0 4 nil 'añ' true).
        self value: {(1 to: 5 by: 2) = (1 to: 6 by: 2). (1 to: 2) = (2 to: 3). {1 to: 0. 5 to: 2} asSet size} is: #(true false 1)
    ]
]
