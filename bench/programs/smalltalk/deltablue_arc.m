// As deltablue.st. Variables own their rules, so that ARC frees both.
#import <Foundation/Foundation.h>

@class Variable;

@interface Rule : NSObject {
    __unsafe_unretained Variable *output;
    int strength;
}
@end

@interface Rule (Kinds)
- (void)attach;
- (void)detach;
- (void)chooseOutputAt:(long)stamp;
- (void)markInputs:(long)stamp;
- (BOOL)knowsInputsAt:(long)stamp;
- (void)recalculate;
@end

@implementation Rule
// clang-format off
- (int)strength { return strength; }
- (Variable *)output { return output; }
- (BOOL)isSatisfied { return output != nil; }
- (void)giveUp { output = nil; }
- (BOOL)isEdit { return NO; }
- (void)execute {}
// clang-format on
@end

@interface Variable : NSObject
@property(nonatomic) long value, mark;
@property(nonatomic, readonly) NSMutableArray *rules;
@property(nonatomic, unsafe_unretained) Rule *source;
@property(nonatomic, readonly) int walkStrength;
@property(nonatomic, readonly) BOOL isConstant;
@end

@implementation Variable

- (instancetype)init {
    if ((self = [super init])) _rules = [NSMutableArray new], _walkStrength = 6, _isConstant = YES;
    return self;
}

- (void)walkStrength:(int)strength isConstant:(BOOL)isConstant {
    _walkStrength = strength, _isConstant = isConstant;
}

- (BOOL)isKnownAt:(long)stamp {
    return _mark == stamp || _isConstant || !_source;
}

- (void)addReadersTo:(NSMutableArray *)list {
    for (Rule *rule in _rules)
        if (rule != _source && [rule isSatisfied]) [list addObject:rule];
}

@end

@interface Stay : Rule
@end

@implementation Stay {
    __unsafe_unretained Variable *variable;
}

- (Rule *)on:(Variable *)kept strength:(int)number {
    variable = kept, strength = number;
    return self;
}

- (void)attach {
    [variable.rules addObject:self];
}

- (void)detach {
    output = nil;
    [variable.rules removeObject:self];
}

- (void)chooseOutputAt:(long)stamp {
    output = variable.mark != stamp && strength < variable.walkStrength ? variable : nil;
}

- (void)markInputs:(long)stamp {
}

- (BOOL)knowsInputsAt:(long)stamp {
    return YES;
}

- (void)recalculate {
    [variable walkStrength:strength isConstant:![self isEdit]];
}

@end

@interface Edit : Stay
@end

@implementation Edit
- (BOOL)isEdit {
    return YES;
}
@end

@interface Equality : Rule {
    __unsafe_unretained Variable *first, *second;
}
@end

@implementation Equality

- (instancetype)between:(Variable *)one and:(Variable *)other {
    first = one, second = other;
    return self;
}

- (void)attach {
    [first.rules addObject:self];
    [second.rules addObject:self];
}

- (Variable *)input {
    return output == second ? first : second;
}

- (void)chooseOutputAt:(long)stamp {
    BOOL takesFirst =
        second.mark == stamp || (first.mark != stamp && first.walkStrength > second.walkStrength);
    Variable *weaker = takesFirst ? first : second;
    output = weaker.mark != stamp && strength < weaker.walkStrength ? weaker : nil;
}

- (void)markInputs:(long)stamp {
    [self input].mark = stamp;
}

- (BOOL)knowsInputsAt:(long)stamp {
    return [[self input] isKnownAt:stamp];
}

- (BOOL)hasConstantInputs {
    return [self input].isConstant;
}

- (void)recalculate {
    int inherited = [self input].walkStrength;
    [output walkStrength:strength > inherited ? strength : inherited
              isConstant:[self hasConstantInputs]];
    if (output.isConstant) [self execute];
}

- (void)execute {
    output.value = [self input].value;
}

@end

@interface Scaling : Equality
@end

@implementation Scaling {
    __unsafe_unretained Variable *scale, *offset;
}

- (Rule *)scale:(Variable *)one offset:(Variable *)other {
    scale = one, offset = other;
    return self;
}

- (void)attach {
    [super attach];
    [scale.rules addObject:self];
    [offset.rules addObject:self];
}

- (void)markInputs:(long)stamp {
    [super markInputs:stamp];
    scale.mark = stamp, offset.mark = stamp;
}

- (BOOL)hasConstantInputs {
    return [super hasConstantInputs] && scale.isConstant && offset.isConstant;
}

- (void)execute {
    if (output == second)
        second.value = first.value * scale.value + offset.value;
    else
        first.value = (second.value - offset.value) / scale.value;
}

@end

static id take_last(NSMutableArray *list) {
    id last = [list lastObject];
    [list removeLastObject];
    return last;
}

@interface Planner : NSObject
@end

@implementation Planner {
    long stamp;
}

- (Rule *)satisfy:(Rule *)rule {
    [rule chooseOutputAt:stamp];
    Variable *output = [rule output];
    if (!output) return nil;
    [rule markInputs:stamp];
    Rule *loser = output.source;
    if (loser) [loser giveUp];
    output.source = rule;
    NSMutableArray *pending = [NSMutableArray new];
    [pending addObject:rule];
    while ([pending count]) {
        Rule *next = take_last(pending);
        if ([next output].mark == stamp) abort();
        [next recalculate];
        [[next output] addReadersTo:pending];
    }
    output.mark = stamp;
    return loser;
}

- (void)enforce:(Rule *)rule {
    for (stamp++; rule;) rule = [self satisfy:rule];
}

- (Rule *)add:(Rule *)rule {
    [rule attach];
    [self enforce:rule];
    return rule;
}

- (void)remove:(Rule *)rule {
    Variable *freed = [rule output];
    [rule detach];
    if (!freed) return;
    freed.source = nil;
    [freed walkStrength:6 isConstant:YES];
    NSMutableArray *idle = [NSMutableArray new], *pending = [NSMutableArray new];
    [pending addObject:freed];
    while ([pending count]) {
        Variable *variable = take_last(pending);
        for (Rule *each in variable.rules) {
            if (![each isSatisfied]) {
                [idle addObject:each];
            } else if (each != variable.source) {
                [each recalculate];
                [pending addObject:[each output]];
            }
        }
    }
    for (int strength = 0; strength <= 6; strength++)
        for (Rule *each in idle)
            if ([each strength] == strength) [self enforce:each];
}

- (NSArray *)planFrom:(Rule *)edit {
    stamp++;
    NSMutableArray *plan = [NSMutableArray new], *pending = [NSMutableArray new];
    if ([edit isSatisfied]) [pending addObject:edit];
    while ([pending count]) {
        Rule *rule = take_last(pending);
        if ([rule output].mark == stamp || ![rule knowsInputsAt:stamp]) continue;
        [plan addObject:rule];
        Variable *output = [rule output];
        output.mark = stamp;
        [output addReadersTo:pending];
    }
    return plan;
}

- (void)change:(Variable *)variable from:(long)first to:(long)last {
    Rule *edit = [self add:[[Edit new] on:variable strength:2]];
    NSArray *plan = [self planFrom:edit];
    for (long value = first; value <= last; value++) {
        variable.value = value;
        for (Rule *rule in plan) [rule execute];
    }
    [self remove:edit];
}

@end

#define LASTING __attribute__((objc_precise_lifetime))

static Variable *add_variable(NSMutableArray *list, long value) {
    Variable *variable = [Variable new];
    variable.value = value;
    [list addObject:variable];
    return variable;
}

static long chain(int length) {
    Planner *planner = [Planner new];
    LASTING NSMutableArray *links = [NSMutableArray new];
    add_variable(links, 0);
    while (length-- > 0) {
        Variable *previous = [links lastObject];
        [planner add:[[Equality new] between:previous and:add_variable(links, 0)]];
    }
    [planner add:[[Stay new] on:[links lastObject] strength:3]];
    [planner change:[links firstObject] from:1 to:100];
    return [(Variable *)[links lastObject] value];
}

static long projection(int count) {
    Planner *planner = [Planner new];
    LASTING NSMutableArray *sources = [NSMutableArray new], *results = [NSMutableArray new];
    LASTING Variable *scale = add_variable(nil, 10), *offset = add_variable(nil, 1000);
    for (int i = 1; i <= count; i++) {
        Variable *source = add_variable(sources, i);
        [planner add:[[Stay new] on:source strength:4]];
        [planner add:[[[Scaling new] between:source and:add_variable(results, 0)] scale:scale
                                                                                 offset:offset]];
    }
    [planner change:[sources lastObject] from:8 to:17];
    [planner change:[results lastObject] from:1041 to:1050];
    [planner change:scale from:-4 to:5];
    [planner change:offset from:1991 to:2000];
    long sum = [(Variable *)[sources lastObject] value];
    for (Variable *each in results) sum += each.value;
    return sum;
}

int main(void) {
    long total = 0;
    for (int i = 0; i < 1000; i++) {
        @autoreleasepool {
            total += chain(100) + projection(100);
        }
    }
    printf("%ld\n", total / 1000);
}
