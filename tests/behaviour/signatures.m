// Arguments and results of every kind come through forwarding and NSInvocation unharmed.
#include "support/relay.h"

// NOLINTBEGIN(bugprone-macro-parentheses): these macros write types and methods.
// clang-format off
typedef struct { char a, b, c; } Tiny;
typedef struct { long a, b; } Longs;
typedef struct { double a, b; } Doubles;
typedef struct { float a, b, c; } Floats;
typedef struct { long a; double b; } LongDouble;
typedef struct { double a; int b; } DoubleInt;
typedef struct { float a; int b; } Shared;
typedef struct { Doubles a, b; } Large;
typedef struct { float a[4]; } FloatArray;
typedef struct { short a[3]; char b[9]; } Arrays;
typedef struct { char a[301]; } Huge;
typedef struct { long double a; } Extended;
typedef struct { float a, b; } TwoFloats;
typedef struct { double a[5]; } FiveDoubles;
typedef struct { long double a, b, c, d; } Extendeds;
typedef union { double a; long b; } IntegerUnion;
typedef union { float a[2]; double b; } FloatUnion;
typedef union { char a[24]; double b; } LargeUnion;
typedef struct { union { int a; float b; } a; float b; double c; } WithUnion;

// A name, a type, a value, and what must hold of it as `v`.
#define KINDS(X)                                                                                   \
    X(Char, signed char, (-3), v == -3)                                                            \
    X(Byte, unsigned char, (250), v == 250)                                                        \
    X(Bool, bool, (true), v)                                                                       \
    X(Short, short, (-300), v == -300)                                                             \
    X(Int, unsigned, (UINT_MAX), v == UINT_MAX)                                                    \
    X(Long, long, (LONG_MIN), v == LONG_MIN)                                                       \
    X(Float, float, (0.1f), v == 0.1f)                                                             \
    X(Double, double, (0.1), v == 0.1)                                                             \
    X(Text, const char *, ("text"), is_text(v, "text"))                                            \
    X(Pointer, void *, ((void *)&failures), v == (void *)&failures)                                \
    X(Selector, SEL, (@selector(copy)), sel_isEqual(v, @selector(copy)))                           \
    X(Class, Class, ([Item class]), v == [Item class])                                             \
    X(Object, id, (@"an object"), [v isEqual:@"an object"])                                        \
    X(Tiny, Tiny, ((Tiny){1, 2, 3}), v.a == 1 && v.c == 3)                                         \
    X(Longs, Longs, ((Longs){1, -2}), v.a == 1 && v.b == -2)                                       \
    X(Doubles, Doubles, ((Doubles){1, 2}), v.a == 1 && v.b == 2)                                   \
    X(Floats, Floats, ((Floats){1, 2, 3}), v.a == 1 && v.b == 2 && v.c == 3)                       \
    X(DoubleInt, DoubleInt, ((DoubleInt){1, 2}), v.a == 1 && v.b == 2)                             \
    X(Shared, Shared, ((Shared){1, 2}), v.a == 1 && v.b == 2)                                      \
    X(Large, Large, ((Large){{1, 2}, {3, 4}}), v.a.a == 1 && v.b.b == 4)                           \
    X(Arrays, Arrays, ((Arrays){{1, 2, 3}, "eight ch"}), v.a[2] == 3 && v.b[7] == 'h')             \
    X(FloatUnion, FloatUnion, ((FloatUnion){{1, 2}}), v.a[0] == 1 && v.a[1] == 2)

// gnustep-base spoils or refuses these. NSInvocation reference, Overview: the only exclusions are
// variable arguments and unions. So the last three go beyond Cocoa, as docs/core.md promises.
#define HARD_KINDS(X)                                                                              \
    X(Wide, long double, (0.1L), v == 0.1L)                                                        \
    X(LongDouble, LongDouble, ((LongDouble){1, 2}), v.a == 1 && v.b == 2)                          \
    X(FloatArray, FloatArray, ((FloatArray){{1, 2, 3, 4}}), v.a[0] == 1 && v.a[3] == 4)            \
    X(Huge, Huge, ((Huge){{1, [300] = 2}}), v.a[0] == 1 && v.a[300] == 2)                          \
    X(Extended, Extended, ((Extended){0.1L}), v.a == 0.1L)                                         \
    X(TwoFloats, TwoFloats, ((TwoFloats){1, 2}), v.a == 1 && v.b == 2)                             \
    X(FiveDoubles, FiveDoubles, ((FiveDoubles){{1, [4] = 2}}), v.a[0] == 1 && v.a[4] == 2)         \
    X(Extendeds, Extendeds, ((Extendeds){0.1L, 2, 3, 4}), v.a == 0.1L && v.d == 4)                 \
    X(IntegerUnion, IntegerUnion, ((IntegerUnion){0.1}), v.a == 0.1)                               \
    X(LargeUnion, LargeUnion, ((LargeUnion){{1, [23] = 2}}), v.a[0] == 1 && v.a[23] == 2)          \
    X(WithUnion, WithUnion, ((WithUnion){{1}, 2, 3}), v.a.a == 1 && v.b == 2 && v.c == 3)

// The value comes first; then where one integer register is left, after a double; then where no
// register is. libffi has been known to spoil that double with half of a LongDouble.
#define METHODS(Name, Type, value, holds)                                                          \
    - (Type)first##Name:(Type)v { EXPECT(holds); return v; }                                       \
    - (Type)edge##Name:(double)x :(long)a :(long)b :(long)c :(Type)v :(long)d :(double)y {         \
        EXPECT(x == 1.5 && a == 1 && b == 2 && c == 3 && d == 4 && y == 2.5 && (holds));           \
        return v;                                                                                  \
    }                                                                                              \
    - (Type)late##Name:(Longs)a :(Longs)b :(Doubles)c :(Doubles)d :(Doubles)e :(Doubles)f          \
                      :(char)g :(Type)v :(float)h {                                                \
        EXPECT(a.a == 1 && b.b == 2 && c.a == 3 && f.b == 4 && g == 5 && h == 6 && (holds));       \
        return v;                                                                                  \
    }

@interface Echo : NSObject
@end
@implementation Echo
KINDS(METHODS)
HARD_KINDS(METHODS)
- (char)spoil:(Huge)v { return (*(volatile char *)v.a)++; }
@end

#define TEST(Name, Type, value, holds)                                                             \
    static void check_##Name(void) {                                                               \
        Echo *echo = AUTO([Echo new]);                                                             \
        Echo *relays[] = {[Relay to:echo], [Proxy to:echo]};                                       \
        Longs l = {1, 2};                                                                          \
        Doubles d = {3, 4};                                                                        \
        for (int i = 0; i < 2; i++) {                                                              \
            Type v = [relays[i] first##Name:value];                                                \
            EXPECT(holds);                                                                         \
            v = [relays[i] edge##Name:1.5 :1 :2 :3 :value :4 :2.5];                                \
            EXPECT(holds);                                                                         \
            v = [relays[i] late##Name:l :l :d :d :d :d :5 :value :6];                              \
            EXPECT(holds);                                                                         \
        }                                                                                          \
        Type given = value;                                                                        \
        _Alignas(16) char result[sizeof(Type) + 1] = {[sizeof(Type)] = 'g'};                       \
        invoke(echo, @selector(first##Name:), (void *)&given, result, sizeof(Type));               \
        Type v = *(__typeof__(given) *)(void *)result;                                             \
        EXPECT(result[sizeof(Type)] == 'g' && (holds));                                            \
    }
#define RUN_TEST(Name, ...) RUN(check_##Name);
// clang-format on
// NOLINTEND(bugprone-macro-parentheses)

static void invoke(id target, SEL selector, void *argument, void *result, size_t size) {
    NSMethodSignature *signature = [target methodSignatureForSelector:selector];
    NSInvocation *invocation = [NSInvocation invocationWithMethodSignature:signature];
    EXPECT([signature methodReturnLength] == size);
    [invocation setSelector:selector];
    [invocation setArgument:argument atIndex:2];
    [invocation invokeWithTarget:target];
    [invocation getReturnValue:result];
}

KINDS(TEST)
HARD_KINDS(TEST)

// Where a large argument is passed by its address, the method must be given a copy.
static void check_argument_is_copied(void) {
    Echo *echo = AUTO([Echo new]);
    NSInvocation *invocation = [NSInvocation
        invocationWithMethodSignature:[echo methodSignatureForSelector:@selector(spoil:)]];
    Huge huge = {{1}};
    [invocation setSelector:@selector(spoil:)];
    [invocation setArgument:&huge atIndex:2];
    [invocation invokeWithTarget:echo];
    [invocation getArgument:&huge atIndex:2];
    EXPECT(huge.a[0] == 1);
}

int main(void) {
    COCOA_ONLY(RUN(check_argument_is_copied);)
    KINDS(RUN_TEST)
    COCOA_ONLY(HARD_KINDS(RUN_TEST))
    return failures;
}
