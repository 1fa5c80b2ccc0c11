// NSMethodSignature, NSInvocation, forwarding and NSProxy.
#include "support/relay.h"

@interface Worker : NSObject
@end
@implementation Worker
- (long)add:(int)first to:(long)second {
    return first + second;
}
- (id)join:(id)object text:(const char *)text block:(int (^)(void))block {
    return @[ object, @(text), @(block()) ];
}
- (oneway void)fail {
    [NSException raise:@"Failure" format:@"on purpose"];
}
+ (int)answer {
    return 42;
}
@end

// Forwards its class messages, answers -add:to: itself, and has a stand-in for the rest.
@interface Clever : NSObject
@end
@implementation Clever
+ (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    return [Worker methodSignatureForSelector:selector];
}
+ (void)forwardInvocation:(NSInvocation *)invocation {
    [invocation invokeWithTarget:[Worker class]];
}
- (id)forwardingTargetForSelector:(SEL)selector {
    return sel_isEqual(selector, @selector(length)) ? @"stand-in text" : nil;
}
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    return [Worker instanceMethodSignatureForSelector:selector];
}
- (void)forwardInvocation:(NSInvocation *)invocation {
    if (!sel_isEqual([invocation selector], @selector(add:to:)))
        return [super forwardInvocation:invocation];
    EXPECT([invocation target] == self);
    int first;
    [invocation getArgument:&first atIndex:2];
    long result = -first;
    [invocation setReturnValue:&result];
    [invocation retainArguments];
    hold(invocation);
}
@end

@interface Lazy : NSObject
@end
@implementation Lazy
static int seven(id self, SEL selector) { return 7; }
+ (BOOL)resolveInstanceMethod:(SEL)selector {
    if (!sel_isEqual(selector, @selector(intValue))) return [super resolveInstanceMethod:selector];
    return class_addMethod(self, selector, (IMP)seven, "i16@0:8");
}
@end

static NSInvocation *invocation_of(SEL selector) {
    NSInvocation *invocation = [NSInvocation
        invocationWithMethodSignature:[Worker instanceMethodSignatureForSelector:selector]];
    [invocation setSelector:selector];
    return invocation;
}

static void check_signatures(void) {
    NSMethodSignature *made = [NSMethodSignature signatureWithObjCTypes:"{P=dd}@:^i{Q=[2c]}"];
    EXPECT([made numberOfArguments] == 4 && [made methodReturnLength] == 16 && ![made isOneway]);
    EXPECT(is_text([made methodReturnType], "{P=dd}") && [made frameLength] >= 26);
    const char *types[] = {"@", ":", "^i", "{Q=[2c]}"};
    for (int i = 0; i < 4; i++) EXPECT(is_text([made getArgumentTypeAtIndex:i], types[i]));
    INVALID([made getArgumentTypeAtIndex:4]);
    NSMethodSignature *add = [Worker instanceMethodSignatureForSelector:@selector(add:to:)];
    EXPECT([add numberOfArguments] == 4 && is_text([add getArgumentTypeAtIndex:2], "i"));
    EXPECT([add isEqual:[AUTO([Worker new]) methodSignatureForSelector:@selector(add:to:)]]);
    NSMethodSignature *fail = [Worker instanceMethodSignatureForSelector:@selector(fail)];
    EXPECT([fail isOneway] && [fail methodReturnLength] == 0);
    EXPECT(is_text([[Worker methodSignatureForSelector:@selector(answer)] methodReturnType], "i"));
    EXPECT(![Worker instanceMethodSignatureForSelector:@selector(answer)]);
    EXPECT(![AUTO([Worker new]) methodSignatureForSelector:@selector(length)]);
}

static void check_invoking(void) {
    NSInvocation *invocation = invocation_of(@selector(add:to:));
    Worker *worker = hold(AUTO([Worker new]));
    EXPECT([[invocation methodSignature] numberOfArguments] == 4 && ![invocation target]);
    [invocation setTarget:worker];
    long second = 10, result = 0;
    [invocation setArgument:&second atIndex:3];
    for (int first = -1; first < 2; first++) {
        [invocation setArgument:&first atIndex:2];
        [invocation invoke];
        [invocation getReturnValue:&result];
        EXPECT(result == first + 10);
    }
    __unsafe_unretained id receiver;
    SEL selector;
    [invocation getArgument:&receiver atIndex:0];
    [invocation getArgument:&selector atIndex:1];
    EXPECT(receiver == worker && [invocation target] == worker);
    EXPECT(sel_isEqual(selector, @selector(add:to:)) &&
           sel_isEqual([invocation selector], selector));
    RAISES(NSInvalidArgumentException, long value = 0; [invocation setArgument:&value atIndex:4]);
    RAISES(NSInvalidArgumentException, long value; [invocation getArgument:&value atIndex:4]);
    // As for any message to nil, nothing is called.
    [invocation_of(@selector(fail)) invoke];
}

static void check_retaining(void) {
    scoped(^{
        NSInvocation *invocation = hold(invocation_of(@selector(join:text:block:)));
        char text[] = "text", *pointer = text;
        id object = item(1);
        int captured = 5;
        int (^block)(void) = ^{
            return captured;
        };
        [invocation setArgument:&object atIndex:2];
        [invocation setArgument:&pointer atIndex:3];
        // NSInvocation reference, -retainArguments: it copies blocks. gnustep-base needs a copy.
#ifdef GNUSTEP
        block = AUTO([block copy]);
#endif
        [invocation setArgument:&block atIndex:4];
        EXPECT(![invocation argumentsRetained]);
        [invocation retainArguments];
        [invocation retainArguments];
        [invocation setTarget:AUTO([Worker new])];
        EXPECT([invocation argumentsRetained]);
        text[0] = 'n';
    });
    EXPECT(survivors() == 1);
    scoped(^{
        id other = item(2);
        [held setArgument:&other atIndex:2];
    });
    let_garbage_die();
    scoped(^{
        [held invoke];
    });
    let_garbage_die();
    scoped(^{
        __unsafe_unretained id result;
        [held getReturnValue:&result];
        SAME(result, @[ item(2), @"text", @5 ]);
    });
    LEAVES(0, hold(nil));
}

static void check_forwarding(void) {
    id clever = AUTO([Clever new]);
    EXPECT([clever add:3 to:4] == -3 && [(NSString *)clever length] == 13);
    EXPECT([(id)[Clever class] answer] == 42 && ![clever respondsToSelector:@selector(add:to:)]);
    EXPECT([(id)AUTO([Lazy new]) intValue] == 7);
    // The invocation outlives the call that made it.
    long result = 0;
    [held invokeWithTarget:AUTO([Worker new])];
    [held getReturnValue:&result];
    EXPECT(result == 7);
    id relay = [Relay to:[Proxy to:AUTO([Worker new])]];
    for (int i = 0; i < 3; i++) RAISES(@"Failure", [relay fail]);
    EXPECT([relay add:1 to:2] == 3 && ((Relay *)relay)->forwarded == 4);
    SAME([[Relay to:@"up"] performSelector:@selector(uppercaseString)], @"UP");
}

static void check_unrecognized_selectors(void) {
    id object = AUTO([NSObject new]), clever = AUTO([Clever new]);
    INVALID([object add:1 to:2]);
    INVALID([(id)[NSObject class] answer]);
    INVALID([clever fail]);
    INVALID([clever uppercaseString]);
    INVALID([(id) @"tagged" fail]);
    INVALID([[Proxy to:object] fail]);
    INVALID([object doesNotRecognizeSelector:@selector(hash)]);
    INVALID([invocation_of(@selector(fail)) invokeWithTarget:object]);
    @try {
        EXPECT([object add:1 to:2] && false);
    } @catch (NSException *exception) {
        EXPECT(mentions([exception reason], "NSObject") && mentions([exception reason], "add:to:"));
    }
}

static void check_proxies(void) {
    LEAVES(1, hold([Proxy to:item(1)]));
    LEAVES(0, hold(nil));
    id proxy = [Proxy to:numbers_below(2)];
    [proxy addObject:@2];
    EXPECT([(NSArray *)proxy count] == 3 && [proxy isProxy] && ![@1 isProxy]);
    EXPECT([proxy class] == [Proxy class] && [proxy superclass] == [NSProxy class]);
    EXPECT([proxy self] == proxy && [proxy isEqual:proxy] && [set_of(@[ proxy ]) member:proxy]);
    EXPECT(mentions([proxy description], "Proxy"));
    EXPECT([proxy isKindOfClass:[NSArray class]] && ![proxy isMemberOfClass:[Item class]]);
    EXPECT([proxy respondsToSelector:@selector(count)] &&
           ![proxy respondsToSelector:@selector(fail)]);
    EXPECT([proxy conformsToProtocol:@protocol(NSFastEnumeration)]);
    EXPECT([Proxy respondsToSelector:@selector(to:)] &&
           ![Proxy respondsToSelector:@selector(fail)]);
    SAME([proxy performSelector:@selector(lastObject)], @2);
    NSProxy *bare = AUTO([NSProxy allocWithZone:NULL]);
    INVALID([bare forwardInvocation:invocation_of(@selector(fail))]);
    INVALID([bare methodSignatureForSelector:@selector(fail)]);
}

int main(void) {
    RUN(check_signatures);
    RUN(check_invoking);
    RUN(check_retaining);
    RUN(check_forwarding);
    RUN(check_unrecognized_selectors);
    RUN(check_proxies);
    return failures;
}
