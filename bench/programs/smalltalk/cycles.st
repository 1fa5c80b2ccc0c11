"As many cycles as the argument says, each of two objects and a block, and each dropped at once."

Object subclass: Link [
    | next |
    next: anything [ next := anything ]
]

Object subclass: SmalltalkTool [
    run [
        Smalltalk arguments first asNumber timesRepeat: [ | link |
            link := Link new.
            link next: (Link new next: [link])].
        ETTranscript show: 'done'; cr
    ]
]
