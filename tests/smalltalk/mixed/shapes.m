// One source for ARC and the collector.
#import "shapes.h"

#import <autumn/smalltalk.h>

double ShapeScale = 2.5;

@implementation Shape

- (instancetype)initWithCorners:(int)corners {
    self = [self init];
    _corners = corners;
    hidden[0] = hidden[1] = hidden[2] = -1;
    return self;
}

- (double)area {
    return 0.5;
}

- (BOOL)isRound {
    return _corners == 0;
}

- (Rect)boundsAt:(Point)origin {
    return (Rect){origin, {1, 2}};
}

- (void)tidy {
}

- (NSString *)summary {
    Rect bounds = [self boundsAt:(Point){3, 4}];
    return [NSString stringWithFormat:@"%g %d %g %g %ld", [self area], [self isRound],
                                      bounds.origin.y, bounds.size.x, hidden[2]];
}

#if __has_feature(objc_arc)
- (void)dealloc {
    [self tidy];
}
#endif

@end

@implementation Mirror

// NOLINTBEGIN(bugprone-macro-parentheses): these are declarations.
// clang-format off
#define MIRROR(name, Type) + (Type)name:(Type)value { return value; }
MIRROR(char, signed char) MIRROR(byte, unsigned char) MIRROR(short, short) MIRROR(unichar, unichar)
MIRROR(int, int) MIRROR(unsigned, unsigned) MIRROR(long, long) MIRROR(unsignedLong, unsigned long)
MIRROR(truth, BOOL) MIRROR(bit, bool) MIRROR(float, float) MIRROR(double, double)
MIRROR(longDouble, long double) MIRROR(selector, SEL) MIRROR(text, const char *) MIRROR(class, Class)
MIRROR(pointer, void *) MIRROR(range, NSRange) MIRROR(point, Point) MIRROR(rect, Rect) MIRROR(odd, Odd)
MIRROR(longs, Longs) MIRROR(floats, Floats) MIRROR(complex, _Complex long double)
// NOLINTEND(bugprone-macro-parentheses)

+ (NSString *)a:(int)a b:(double)b c:(id)c d:(char)d e:(float)e f:(long)f g:(NSRange)g h:(short)h {
    // clang-format on
    return [NSString stringWithFormat:@"%d %g %@ %c %g %ld %lu %d", a, b, c, d, e, f, g.length, h];
}

+ (int)newCount {
    return 7;
}

+ (int)answer {
    return 1;
}

@end

@implementation Stand {
    id target;
}

+ (id)standFor:(id)object {
    Stand *stand = [self alloc];
    stand->target = object;
    return stand;
}

- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    return [target methodSignatureForSelector:selector];
}

- (void)forwardInvocation:(NSInvocation *)invocation {
    [invocation invokeWithTarget:target];
}

@end

// Smalltalk's classes, with whatever types suit.
@interface Calculator : NSObject
+ (instancetype)calculatorWithBase:(long)base;
- (long)add:(int)amount;
- (double)half:(float)real;
- (BOOL)isLong:(const char *)text;
- (const char *)nameOf:(SEL)selector;
- (NSRange)grow:(NSRange)range;
- (Rect)rectFrom:(Point)origin;
- (long)a:(char)a b:(long)b c:(long)c d:(long)d e:(long)e f:(double)f g:(int)g;
- (void)keep:(int (^)(int))block;
- (int)useKept;
- (id (^)(id))adder;
- (Longs)widen:(Floats)floats;
- (Floats)narrow:(Longs)longs;
- (long double)quarter:(long double)real;
- (short)tooMuch;
- (id)plus:(id)other;
@end

@interface Doubler : Calculator
+ (instancetype)doubler;
@end

@implementation Doubler
+ (instancetype)doubler {
    return [super calculatorWithBase:1];
}

- (long)add:(int)amount {
    return [super add:amount] * 2;
}
@end

NSString *ask_with_types(id object) {
    Calculator *it = object;
    NSRange range = [it grow:NSMakeRange(1, 2)];
    return [NSString stringWithFormat:@"%ld %g %d %d %s %lu %g %ld %@", [it add:-3], [it half:3],
                                      [it isLong:"héllo"], [it isLong:"hé"],
                                      [it nameOf:@selector(add:)], range.length,
                                      [it rectFrom:(Point){1.5, 2}].size.y,
                                      [it a:1 b:2 c:3 d:4 e:5 f:6 g:7], [it plus:@1]];
}

NSString *ask_for_wide_values(id object) {
    Calculator *it = object;
    Floats floats = [it narrow:[it widen:(Floats){1, 2, 3}]];
    return
        [NSString stringWithFormat:@"%g %g %g", floats.first, floats.third, (double)[it quarter:5]];
}

__attribute__((noinline)) static void give_stack_block(Calculator *it, int factor) {
    [it keep:^(int value) {
        return value * factor;
    }];
}

NSString *ask_with_blocks(id object) {
    Calculator *it = object;
    give_stack_block(it, 3);
    give_stack_block([Calculator new], 100);
    return [NSString stringWithFormat:@"%d %@", [it useKept], [it adder](@5)];
}

NSString *ask_for_too_much(id object) {
    @try {
        return @([(Calculator *)object tooMuch]).stringValue;
    } @catch (STConversionError *error) {
        return error.reason;
    }
}

NSString *use_smalltalk_classes(void) {
    return [NSString stringWithFormat:@"%ld %ld", [[Calculator calculatorWithBase:1] add:2],
                                      [[Doubler doubler] add:2]];
}

void replace_answer(Class cls, long answer) {
    Method method = class_getClassMethod(cls, @selector(answer));
    method_setImplementation(method, imp_implementationWithBlock(^(id receiver) {
                                 return (int)answer;
                             }));
}

long add_many(long a, long b, long c, long d, long e, long f, long g, double h) {
    return a + b + c + d + e + f + g + (long)h;
}

char least_char(void) { return CHAR_MIN; }

Point scale_point(Point point, float factor) { return (Point){point.x * factor, point.y * factor}; }

void fill(char *buffer, int *count) { *count = snprintf(buffer, 4, "abc"); }

long apply_twice(long (^block)(long), long start) { return block(block(start)); }

id make_typed_block(void) {
    return ^(int count, const char *text) {
        return (double)count * (double)strlen(text);
    };
}
