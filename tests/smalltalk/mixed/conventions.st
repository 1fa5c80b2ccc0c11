Owner subclass: Heir [
    made [ ^Mortal new ]
    take: object [ ]
    tripler [ ^[:number | number * 3] ]
]

Object subclass: Helper [ passOn: number to: other [ ^number + 1 ] ]

Test subclass: ConventionTests [
    ended: count after: block [
        Mortal resetCount.
        C run_in_pool: block.
        self isCollected ifFalse: [self value: Mortal ended is: count]
    ]

    testWhatIsNotHandedOver [ | owner |
        owner := Owner new.
        self ended: 0 after: [3 timesRepeat: [owner newKept. owner copyKept. (Stand standFor: owner) newKept]].
        self ended: 0 after: [3 timesRepeat: [owner newBlock value next]].
        self value: {owner newKept className. owner newBlock value className} is: #('Mortal' 'Mortal')
    ]

    testWhatIsHandedOver [ | owner mortal |
        owner := Owner new. mortal := Mortal new next: 1.
        self ended: 3 after: [owner made. C make_owned. C class_createInstance: Mortal extra: 0].
        self ended: 0 after: [3 timesRepeat: [owner take: mortal. C take_both: {2. mortal. [:number | mortal next: number]}]].
        self ended: 1 after: [C use_heir: Heir new].
        self value: mortal next is: 2
    ]

    testTypesOfBlocks [
        self value: (C use_heir: Heir new) is: 15.
        self value: (C make_block_for_blocks value: [:number | number + 1]) is: 21.
        self value: (C give_text: [:number :text | text]) is: 'text'
    ]

    testASelectorThatIsPassedOn [ self value: (Owner new passOn: 4 to: Helper new) is: 5 ]

    testArraysOfNoSize [ self value: {Primes value. Motto} is: #(2 'carry on') ]
]
