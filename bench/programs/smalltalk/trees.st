"Binary trees: many that die young, beside one that stays."

Object subclass: Tree [
    | left right |
    + ofDepth: depth [
        depth = 0 ifTrue: [^self new].
        ^self new left: (self ofDepth: depth - 1) right: (self ofDepth: depth - 1)
    ]
    left: one right: other [ left := one. right := other ]
    nodeCount [ ^left ifNil: [1] ifNotNil: [1 + left nodeCount + right nodeCount] ]
]

Object subclass: SmalltalkTool [
    run [ | deepest lasting |
        deepest := 17.
        lasting := Tree ofDepth: deepest.
        4 to: deepest by: 4 do: [:depth | | nodes |
            nodes := 0.
            1 << (deepest - depth + 4) timesRepeat: [nodes := nodes + (Tree ofDepth: depth) nodeCount].
            ETTranscript show: nodes; cr].
        ETTranscript show: lasting nodeCount; cr
    ]
]
