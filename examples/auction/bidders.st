<import: 'Auction.h'>

"It bids in small steps, for as long as it could sell at a profit."
Bidder subclass: Dealer [
    margin [ ^0.3 ]
    bidAbove: price estimate: estimate [ | bid |
        bid := price + 100 max: estimate first.
        ^bid <= (estimate last * (1 - self margin)) ifTrue: [bid] ifFalse: [0]
    ]
]

"It goes straight to what it can afford."
Bidder subclass: Collector [
    | budget |
    budget: amount [ budget := amount ]
    bidAbove: price estimate: estimate [ ^budget > price ifTrue: [budget] ifFalse: [0] ]
]

"A struct arrives as an NSValue."
NSValue extend [
    first [ ^self at: 1 ]
    last [ ^self at: 2 ]
]

Object subclass: SmalltalkTool [
    run [ | bidders prices winner |
        bidders := {Dealer new setName: 'dealer'.
                    KeenDealer new setName: 'keen dealer'.
                    Collector new setName: 'collector'; budget: 650}.
        prices := OrderedCollection new.
        winner := Auction sell: {400. 1000} to: bidders announcing: [:bidder :price |
            ETTranscript show: 'The ' , bidder name , ' bids '; show: (prices add: price); cr].
        ETTranscript show: 'Sold to the ' , winner name , ', at ';
            show: (C round: prices last / prices first * 100) asInteger; show: '% of the first bid'; cr
    ]
]
