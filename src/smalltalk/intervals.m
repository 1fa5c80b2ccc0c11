// Arithmetic sequences. A loop with a literal block is compiled in line, and makes none.
#include "smalltalk/collections.h"

@implementation STInterval {
    id first, last, step;
}

static id interval(id first, id last, id step) {
    autumn_smalltalk_goes_up(step, autumn_smalltalk_line);
    STInterval *made = [[STInterval new] autorelease];
    made->first = [first retain];
    made->last = [last retain];
    made->step = [step retain];
    return made;
}

static id element_at(STInterval *self, long offset) {
    long scaled, value;
    if (st_is_small(self->first) && st_is_small(self->step) &&
        st_mul(st_value(self->step), offset, &scaled) &&
        st_plus(st_value(self->first), scaled, &value) && st_fits(value))
        return st_small(value);
    return [self->first plus:[self->step mul:st_small(offset)]];
}

- (NSUInteger)count {
    if (!step) return 0;
    id steps = [[last sub:first] floorDiv:step];
    return is_true([steps isLessThan:st_small(0)]) ? 0 : expect_count(steps) + 1;
}

- (ST_BOXED)at:(id)index {
    return element_at(self, (long)index_among(index, [self count]));
}

// The elements may be autoreleased, and a loop's pools are all further in.
- (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState *)state
                                  objects:(id[])buffer
                                    count:(NSUInteger)room {
    if (!state->state) state->extra[0] = [self count];
    state->mutationsPtr = &state->extra[0];
    state->itemsPtr = buffer;
    size_t count = smaller(room, state->extra[0] - state->state);
    for (size_t i = 0; i < count; i++) buffer[i] = element_at(self, (long)state->state++);
    return count;
}

- (BOOL)isEqual:(id)other {
    if (!is_kind(other, [STInterval class]) || [other count] != [self count]) return NO;
    for (long i = 0; i < (long)smaller([self count], 2); i++)
        if (![element_at(self, i) isEqual:element_at(other, i)]) return NO;
    return YES;
}

- (NSUInteger)hash {
    return [self count] ? [first hash] * 31 + [self count] : 0;
}

- (NSString *)description {
    NSString *by =
        step == st_small(1) ? @"" : [@" by: " stringByAppendingString:print_string(step)];
    return
        [NSString stringWithFormat:@"(%@ to: %@%@)", print_string(first), print_string(last), by];
}

- (void)dealloc {
    [first release], [last release], [step release];
    [super dealloc];
}

@end

@implementation NSNumber (SmalltalkIntervals)

- (ST_BOXED)to:(id)last {
    return [self to:last by:st_small(1)];
}

- (ST_BOXED)to:(id)last by:(id)step {
    if (!is_kind(last, [NSNumber class])) raise_unfit(last, "a number");
    return interval(self, last, step);
}

- (ST_BOXED)to:(id)last do:(id)block {
    return [[self to:last] do:block], self;
}

- (ST_BOXED)to:(id)last by:(id)step do:(id)block {
    return [[self to:last by:step] do:block], self;
}

@end
