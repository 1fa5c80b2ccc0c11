#import "Components.h"

@implementation Component
- (instancetype)init {
    if ((self = [super init])) _members = [List list];
    return self;
}
@end

@implementation Components {
    VertexMap<Component *> *_owners;
}

- (instancetype)initWithGraph:(Graph *)graph {
    if ((self = [super init])) {
        _all = [List list];
        _owners = [[VertexMap alloc] initWithGraph:graph];
        [graph.vertices each:^(Vertex *vertex) {
            if (!self->_owners[vertex]) [self.all add:[self exploreFrom:vertex]];
        }];
    }
    return self;
}

- (void)claim:(Vertex *)vertex for:(Component *)component {
    if (_owners[vertex]) return;
    _owners[vertex] = component;
    [component.members add:vertex];
}

- (Component *)exploreFrom:(Vertex *)start {
    Component *component = [Component new];
    [self claim:start for:component];
    // The list of members doubles as the queue.
    for (size_t next = 0; next < component.members.count; next++) {
        Vertex *vertex = component.members[next];
        [vertex.edges each:^(Edge *edge) {
            [self claim:[edge opposite:vertex] for:component];
        }];
    }
    return component;
}

- (Component *)largest {
    __block Component *largest = nil;
    [self.all each:^(Component *component) {
        if (component.members.count > largest.members.count) largest = component;
    }];
    return largest;
}

- (BOOL)connects:(Vertex *)one to:(Vertex *)other {
    return _owners[one] == _owners[other];
}
@end
