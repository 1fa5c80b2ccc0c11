"Martin Richards's benchmark: the tasks of an operating system pass packets to each other.
The tasks are numbered: 1 idles, 2 works, 3 and 4 are handlers, and 5 and 6 their devices."

Object subclass: Packet [
    | next address isWork datum bytes |
    + to: task isWork: truth before: queue [ ^self new address: task isWork: truth next: queue ]
    address: task isWork: truth next: queue [
        address := task. isWork := truth. next := queue. datum := 1. bytes := Array new: 4 withAll: 0 ]
    next [ ^next ]
    next: packet [ next := packet ]
    address [ ^address ]
    address: task [ address := task ]
    isWork [ ^isWork ]
    datum [ ^datum ]
    datum: number [ datum := number ]
    bytes [ ^bytes ]

    "Answers the queue's new head."
    joinQueue: head [ | last |
        next := nil.
        head ifNil: [^self].
        last := head.
        [last next notNil] whileTrue: [last := last next].
        last next: self.
        ^head
    ]
]

Object subclass: Task [
    | system lower number priority inbox hasMail isWaiting isHeld |
    system: aSystem lower: task number: index priority: rank inbox: packets [
        system := aSystem. lower := task. number := index. priority := rank. inbox := packets.
        hasMail := packets notNil. isWaiting := true. isHeld := false ]
    lower [ ^lower ]
    priority [ ^priority ]
    isBlocked [ ^isHeld or: [isWaiting and: [hasMail not]] ]
    wake [ isWaiting := false ]

    "Each of these answers the task to try next."
    takeTurn [ | packet |
        (isWaiting and: [hasMail]) ifTrue: [
            packet := inbox. inbox := packet next.
            hasMail := inbox notNil. isWaiting := false].
        ^self handle: packet
    ]
    wait [ isWaiting := true ]
    hold [ system countHold. isHeld := true. ^lower ]
    releaseFrom: sender [ isHeld := false. ^priority > sender priority ifTrue: [self] ifFalse: [sender] ]
    send: packet [ | target |
        target := system taskAt: packet address.
        system countPacket.
        packet address: number.
        ^target receive: packet from: self
    ]
    receive: packet from: sender [ | wasEmpty |
        wasEmpty := inbox isNil.
        inbox := packet joinQueue: inbox.
        wasEmpty ifFalse: [^sender].
        hasMail := true.
        ^priority > sender priority ifTrue: [self] ifFalse: [sender]
    ]
]

Task subclass: Idler [
    | noise turns |
    init [ super init. noise := 1. turns := 10000 ]
    handle: packet [
        (turns := turns - 1) = 0 ifTrue: [^self hold].
        (noise bitAnd: 1) = 0 ifTrue: [noise := noise >> 1. ^(system taskAt: 5) releaseFrom: self].
        noise := noise >> 1 bitXor: 16rD008.
        ^(system taskAt: 6) releaseFrom: self
    ]
]

Task subclass: Worker [
    | handler letter |
    init [ super init. handler := 3. letter := 0 ]
    handle: packet [
        packet ifNil: [^self wait].
        handler := 7 - handler.
        packet address: handler; datum: 1.
        1 to: 4 do: [:i |
            letter := letter = 26 ifTrue: [1] ifFalse: [letter + 1].
            packet bytes at: i put: 64 + letter].
        ^self send: packet
    ]
]

Task subclass: Handler [
    | work buffers |
    handle: packet [ | position ready |
        packet ifNotNil: [
            packet isWork ifTrue: [work := packet joinQueue: work] ifFalse: [buffers := packet joinQueue: buffers]].
        work ifNil: [^self wait].
        position := work datum.
        position > 4 ifTrue: [ready := work. work := ready next. ^self send: ready].
        buffers ifNil: [^self wait].
        ready := buffers. buffers := ready next.
        ready datum: (work bytes at: position).
        work datum: position + 1.
        ^self send: ready
    ]
]

Task subclass: Device [
    | busyWith |
    handle: packet [ | done |
        packet ifNotNil: [busyWith := packet. ^self hold].
        busyWith ifNil: [^self wait].
        done := busyWith. busyWith := nil.
        ^self send: done
    ]
]

Object subclass: System [
    | tasks highest packets holds |
    taskAt: number [ ^tasks at: number ]
    countPacket [ packets := packets + 1 ]
    countHold [ holds := holds + 1 ]
    counts [ ^packets * 100000 + holds ]

    add: kind priority: rank packets: count to: address isWork: isWork [ | inbox |
        count timesRepeat: [inbox := Packet to: address isWork: isWork before: inbox].
        highest := kind new system: self lower: highest number: tasks size + 1 priority: rank inbox: inbox.
        ^tasks add: highest
    ]

    run [ | task |
        tasks := OrderedCollection new. packets := holds := 0.
        (self add: Idler priority: 0 packets: 0 to: 0 isWork: false) wake.
        self add: Worker priority: 1000 packets: 2 to: 2 isWork: true.
        self add: Handler priority: 2000 packets: 3 to: 5 isWork: false.
        self add: Handler priority: 3000 packets: 3 to: 6 isWork: false.
        self add: Device priority: 4000 packets: 0 to: 0 isWork: false.
        self add: Device priority: 5000 packets: 0 to: 0 isWork: false.
        task := highest.
        [task notNil] whileTrue: [task := task isBlocked ifTrue: [task lower] ifFalse: [task takeTurn]]
    ]
]

Object subclass: SmalltalkTool [
    run [ | total |
        total := 0.
        150 timesRepeat: [total := total + System new run counts].
        ETTranscript show: total // 150; cr
    ]
]
