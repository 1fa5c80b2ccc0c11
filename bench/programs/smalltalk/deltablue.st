"DeltaBlue, the incremental constraint solver of Freeman-Benson, Maloney and Borning.
A strength is a number: 0 is required, and 6 is the weakest."

Object subclass: Variable [
    | value rules source mark walkStrength isConstant |
    init [ super init. value := 0. rules := OrderedCollection new. mark := 0. walkStrength := 6. isConstant := true ]
    value [ ^value ]
    value: number [ value := number ]
    rules [ ^rules ]
    source [ ^source ]
    source: rule [ source := rule ]
    mark [ ^mark ]
    mark: number [ mark := number ]
    walkStrength [ ^walkStrength ]
    isConstant [ ^isConstant ]
    walkStrength: strength isConstant: truth [ walkStrength := strength. isConstant := truth ]
    isKnownAt: stamp [ ^mark = stamp or: [isConstant or: [source isNil]] ]
    addReadersTo: list [
        rules do: [:rule | (rule ~~ source and: [rule isSatisfied]) ifTrue: [list add: rule]] ]
]

"Its output is nil while it is not satisfied."
Object subclass: Rule [
    | strength output |
    strength [ ^strength ]
    output [ ^output ]
    isSatisfied [ ^output notNil ]
    giveUp [ output := nil ]
    isEdit [ ^false ]
    execute [ ]
]

"It keeps one variable as it is."
Rule subclass: Stay [
    | variable |
    on: aVariable strength: number [ variable := aVariable. strength := number ]
    attach [ variable rules add: self ]
    detach [ variable rules remove: self. output := nil ]
    chooseOutputAt: stamp [
        output := (variable mark ~= stamp and: [strength < variable walkStrength]) ifTrue: [variable] ]
    markInputs: stamp [ ]
    knowsInputsAt: stamp [ ^true ]
    recalculate [ variable walkStrength: strength isConstant: self isEdit not ]
]

Stay subclass: Edit [
    isEdit [ ^true ]
]

Rule subclass: Equality [
    | first second |
    between: one and: other [ first := one. second := other. strength := 0 ]
    attach [ first rules add: self. second rules add: self ]
    input [ ^output == second ifTrue: [first] ifFalse: [second] ]
    chooseOutputAt: stamp [ | weaker |
        weaker := (second mark = stamp or: [first mark ~= stamp and: [first walkStrength > second walkStrength]])
            ifTrue: [first] ifFalse: [second].
        output := (weaker mark ~= stamp and: [strength < weaker walkStrength]) ifTrue: [weaker]
    ]
    markInputs: stamp [ self input mark: stamp ]
    knowsInputsAt: stamp [ ^self input isKnownAt: stamp ]
    hasConstantInputs [ ^self input isConstant ]
    recalculate [
        output walkStrength: (strength max: self input walkStrength) isConstant: self hasConstantInputs.
        output isConstant ifTrue: [self execute]
    ]
    execute [ output value: self input value ]
]

"second = first * scale + offset"
Equality subclass: Scaling [
    | scale offset |
    scale: one offset: other [ scale := one. offset := other ]
    attach [ super attach. scale rules add: self. offset rules add: self ]
    markInputs: stamp [ super markInputs: stamp. scale mark: stamp. offset mark: stamp ]
    hasConstantInputs [ ^super hasConstantInputs and: [scale isConstant and: [offset isConstant]] ]
    execute [
        output == second
            ifTrue: [second value: first value * scale value + offset value]
            ifFalse: [first value: (second value - offset value quo: scale value)]
    ]
]

Object subclass: Planner [
    | stamp |
    init [ super init. stamp := 0 ]

    "Answers the rule that has lost its output to this one."
    satisfy: rule [ | output loser pending |
        rule chooseOutputAt: stamp.
        output := rule output ifNil: [^nil].
        rule markInputs: stamp.
        loser := output source.
        loser ifNotNil: [loser giveUp].
        output source: rule.
        pending := OrderedCollection new.
        pending add: rule.
        [pending isEmpty] whileFalse: [ | next |
            next := pending removeLast.
            next output mark = stamp ifTrue: [self error: 'the rules form a cycle'].
            next recalculate.
            next output addReadersTo: pending].
        output mark: stamp.
        ^loser
    ]

    enforce: rule [ | next |
        stamp := stamp + 1.
        next := rule.
        [next notNil] whileTrue: [next := self satisfy: next]
    ]

    add: rule [ rule attach. self enforce: rule. ^rule ]

    remove: rule [ | freed idle pending |
        freed := rule output.
        rule detach.
        freed ifNil: [^self].
        freed source: nil; walkStrength: 6 isConstant: true.
        idle := OrderedCollection new. pending := OrderedCollection new.
        pending add: freed.
        [pending isEmpty] whileFalse: [ | variable |
            variable := pending removeLast.
            variable rules do: [:each |
                each isSatisfied
                    ifFalse: [idle add: each]
                    ifTrue: [each == variable source ifFalse: [each recalculate. pending add: each output]]]].
        0 to: 6 do: [:strength | idle do: [:each | each strength = strength ifTrue: [self enforce: each]]]
    ]

    planFrom: edit [ | plan pending |
        stamp := stamp + 1.
        plan := OrderedCollection new. pending := OrderedCollection new.
        edit isSatisfied ifTrue: [pending add: edit].
        [pending isEmpty] whileFalse: [ | rule |
            rule := pending removeLast.
            (rule output mark ~= stamp and: [rule knowsInputsAt: stamp]) ifTrue: [
                plan add: rule.
                rule output mark: stamp; addReadersTo: pending]].
        ^plan
    ]

    "Gives the variable each value up to the last."
    change: variable from: first to: last [ | edit plan |
        edit := self add: (Edit new on: variable strength: 2).
        plan := self planFrom: edit.
        first to: last do: [:value | variable value: value. plan do: [:rule | rule execute]].
        self remove: edit
    ]
]

Object subclass: SmalltalkTool [
    chainOf: length [ | planner links |
        planner := Planner new. links := OrderedCollection new.
        links add: Variable new.
        length timesRepeat: [ | previous |
            previous := links last.
            planner add: (Equality new between: previous and: (links add: Variable new))].
        planner add: (Stay new on: links last strength: 3).
        planner change: links first from: 1 to: 100.
        ^links last value
    ]

    projectionOf: count [ | planner scale offset sources results |
        planner := Planner new. sources := OrderedCollection new. results := OrderedCollection new.
        scale := Variable new value: 10. offset := Variable new value: 1000.
        1 to: count do: [:i | | source |
            source := sources add: (Variable new value: i).
            planner add: (Stay new on: source strength: 4).
            planner add: ((Scaling new between: source and: (results add: Variable new)) scale: scale offset: offset)].
        planner change: sources last from: 8 to: 17.
        planner change: results last from: 1041 to: 1050.
        planner change: scale from: -4 to: 5.
        planner change: offset from: 1991 to: 2000.
        ^results inject: sources last value into: [:sum :each | sum + each value]
    ]

    run [ | total |
        total := 0.
        1000 timesRepeat: [total := total + (self chainOf: 100) + (self projectionOf: 100)].
        ETTranscript show: total // 1000; cr
    ]
]
