#import "Scope.h"
#import "../Check.h"

@interface Binding ()
@property(nonatomic) Symbol *name;
@property(nonatomic) Binding *previous;
@end

@implementation Binding
@end

@implementation Scope {
    Scope *_parent;
    Binding *_latest;
}

- (instancetype)initWithParent:(Scope *)parent {
    if ((self = [super init])) _parent = parent;
    return self;
}

- (void)define:(Symbol *)name as:(id)value {
    Binding *binding = [Binding new];
    binding.name = name;
    binding.value = value;
    binding.previous = _latest;
    _latest = binding;
}

- (Binding *)lookUp:(Symbol *)name {
    for (Binding *binding = _latest; binding; binding = binding.previous)
        if (binding.name == name) return binding;
    check(_parent != nil, "undefined name");
    return [_parent lookUp:name];
}
@end
