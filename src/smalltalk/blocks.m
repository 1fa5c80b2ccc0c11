// The messages of blocks, and returning from the method in which one was made.
#include "smalltalk/blocks.h"

#include "smalltalk/calls.h"

#include <pthread.h>

@implementation STUnwinding
@end

@interface AutumnHome : STUnwinding {
  @public
    id result;
    pthread_t thread; // Zero once the method has ended. Any thread may read it.
}
@end

@implementation AutumnHome
- (void)dealloc {
    [result release];
    [super dealloc];
}
@end

id autumn_smalltalk_enter_home(void) {
    AutumnHome *home = [[AutumnHome alloc] init];
    home->thread = pthread_self();
    return home;
}

void autumn_smalltalk_leave_home(id const *home) {
    store_relaxed(&((AutumnHome *)*home)->thread, (pthread_t)0);
}

void autumn_smalltalk_return(id object, id result, const char *line) {
    AutumnHome *home = object;
    pthread_t thread = load_relaxed(&home->thread);
    autumn_smalltalk_line = line;
    if (thread != pthread_self())
        raise_at_line([STBlockCannotReturn class], @"^ cannot return from a method that %s",
                      thread ? "runs on another thread" : "has already ended");
    // An ensure: block may replace the result of an earlier ^.
    [home->result autorelease];
    home->result = [result retain];
    @throw home;
}

id autumn_smalltalk_take_result(id object) {
    AutumnHome *home = object;
    id result = home->result;
    home->result = nil;
    return result;
}

id autumn_smalltalk_block_class(void) { return objc_getClass("_NSBlock"); }

static const Signature *signature_of_block(id block) {
    const char *types = block_signature((Block *)block);
    if (!types) raise_unfit(block, "a block that has a signature");
    return signature_for_calls(types);
}

static size_t count_parameters(const Signature *signature) { return signature->count - 2; }

id call_block(id block, const id *arguments, size_t count) {
    const Signature *signature = signature_of_block(block);
    size_t wanted = count_parameters(signature);
    if (count != wanted)
        raise_at_line([STWrongArgumentCount class], @"the block takes %zu argument%s, not %zu",
                      wanted, wanted == 1 ? "" : "s", count);
    return call_typed(signature, ((Block *)block)->invoke, (Hidden){{block}, HIDDEN_IN_BLOCK, {0}},
                      arguments);
}

id call_with_optional(id any, id argument) {
    if (!is_block(any)) return is_kind(any, [STSymbol class]) ? [any value:argument] : [any value];
    return takes_objects(any, 1) || count_parameters(signature_of_block(any)) ? call1(any, argument)
                                                                              : call0(any);
}

static id repeat_while(id condition, bool goes_on, id body) {
    for (;;) {
        @autoreleasepool {
            if (is_true(call0(condition)) != goes_on) return nil;
            call0(body);
        }
    }
}

@implementation _NSBlock (Smalltalk)

- (ST_BOXED)value {
    return LIKELY(takes_objects(self, 0)) ? ((id(^)(void))self)() : call_block(self, NULL, 0);
}

// These are apart so that the usual way needs no frame.
SLOW_PATH static id call_slow(id block, id first, id second, size_t count) {
    return call_block(block, (id[]){first, second}, count);
}

- (ST_BOXED)value:(id)first {
    return LIKELY(takes_objects(self, 1)) ? ((id(^)(id))self)(first)
                                          : call_slow(self, first, nil, 1);
}

- (ST_BOXED)value:(id)first value:(id)second {
    return LIKELY(takes_objects(self, 2)) ? ((id(^)(id, id))self)(first, second)
                                          : call_slow(self, first, second, 2);
}

- (ST_BOXED)value:(id)first value:(id)second value:(id)third {
    return call_block(self, (id[]){first, second, third}, 3);
}

- (ST_BOXED)value:(id)first value:(id)second value:(id)third value:(id)fourth {
    return call_block(self, (id[]){first, second, third, fourth}, 4);
}

- (ST_BOXED)valueWithArguments:(id)list {
    id arguments[MOST_ARGUMENTS];
    return call_block(self, arguments, spread_arguments(list, arguments));
}

- (ST_BOXED)numArgs {
    return st_small((long)count_parameters(signature_of_block(self)));
}

- (ST_BOXED)whileTrue:(id)body {
    return repeat_while(self, true, body);
}

- (ST_BOXED)whileFalse:(id)body {
    return repeat_while(self, false, body);
}

- (ST_BOXED)whileTrue {
    return repeat_while(self, true, nil);
}

- (ST_BOXED)whileFalse {
    return repeat_while(self, false, nil);
}

- (ST_BOXED)repeat {
    return repeat_while(TRUE_OBJECT, true, self);
}

@end
