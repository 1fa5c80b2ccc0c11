// NSNumber converts as C does, and compares by value whatever the type.
#include "support/behaviour.h"

#define ROUND_TRIP(Name, getter, type, ...)                                                        \
    do {                                                                                           \
        const type values[] = {0, 1, __VA_ARGS__};                                                 \
        for (size_t i = 0; i < LENGTH_OF(values); i++) {                                           \
            NSNumber *number = [NSNumber numberWith##Name:values[i]];                              \
            EXPECT([number getter] == values[i] && [number doubleValue] == (double)values[i]);     \
            SAME(AUTO([[NSNumber alloc] initWith##Name:values[i]]), number);                       \
            SAME(@(values[i]), number);                                                            \
            SAME(AUTO([number copy]), number);                                                     \
        }                                                                                          \
    } while (0)

static void check_every_type(void) {
    ROUND_TRIP(Bool, boolValue, BOOL, YES);
    ROUND_TRIP(Char, charValue, char, CHAR_MIN, CHAR_MAX);
    ROUND_TRIP(UnsignedChar, unsignedCharValue, unsigned char, UCHAR_MAX);
    ROUND_TRIP(Short, shortValue, short, SHRT_MIN, SHRT_MAX);
    ROUND_TRIP(UnsignedShort, unsignedShortValue, unsigned short, USHRT_MAX);
    ROUND_TRIP(Int, intValue, int, INT_MIN, INT_MAX);
    ROUND_TRIP(UnsignedInt, unsignedIntValue, unsigned, UINT_MAX);
    ROUND_TRIP(Long, longValue, long, LONG_MIN, LONG_MAX);
    ROUND_TRIP(UnsignedLong, unsignedLongValue, unsigned long, ULONG_MAX);
    ROUND_TRIP(LongLong, longLongValue, long long, LLONG_MIN, LLONG_MAX);
    ROUND_TRIP(UnsignedLongLong, unsignedLongLongValue, unsigned long long, ULLONG_MAX);
    ROUND_TRIP(Integer, integerValue, NSInteger, NSIntegerMin, NSIntegerMax);
    ROUND_TRIP(UnsignedInteger, unsignedIntegerValue, NSUInteger, NSUIntegerMax);
    ROUND_TRIP(Float, floatValue, float, 0.1f, -FLT_MAX, FLT_TRUE_MIN, INFINITY);
    ROUND_TRIP(Double, doubleValue, double, 0.1, M_PI, -DBL_MAX, DBL_TRUE_MIN, -INFINITY);
}

// Somewhere among these a number stops fitting in a tagged pointer.
static void check_every_width(void) {
    for (int shift = 0; shift < 63; shift++)
        for (long value = (1L << shift) - 1; value <= (1L << shift) + 1; value++) {
            EXPECT([@(value) longValue] == value && [@(-value) longValue] == -value);
            EXPECT([@(value) compare:@(value + 1)] == NSOrderedAscending);
            SAME(@(value), @((unsigned long)value));
            if (shift < 53) SAME(@(-value), @((double)-value));
        }
    for (int exponent = -1074; exponent < 1024; exponent += 7) {
        double value = nextafter(ldexp(1, exponent), INFINITY);
        EXPECT([@(value) doubleValue] == value && [@(-value) doubleValue] == -value);
    }
}

static void check_conversions(void) {
    EXPECT([@3.9 intValue] == 3 && [@-3.9 longValue] == -3 && [@2.5f unsignedCharValue] == 2);
    EXPECT([@300 unsignedCharValue] == 44 && [@65537 shortValue] == 1);
    EXPECT([@-1 unsignedLongLongValue] == ULLONG_MAX && [@ULLONG_MAX longLongValue] == -1);
    EXPECT([@1e19 unsignedLongLongValue] == 10000000000000000000ULL);
    EXPECT([@256 boolValue] == YES && [@(1L << 40) boolValue] == YES && ![@0.0 boolValue]);
    EXPECT([@0.5 boolValue] == YES);
    EXPECT([@0.1 floatValue] == 0.1f && [@'a' intValue] == 97);
    EXPECT(isnan([@(NAN) doubleValue]) && signbit([@(-0.0) doubleValue]));
    SAME([@LLONG_MIN stringValue], @"-9223372036854775808");
    SAME([@ULLONG_MAX stringValue], @"18446744073709551615");
    SAME([@0.1 stringValue], @"0.1");
    SAME([@0.1f stringValue], @"0.1");
    SAME([@2.0 stringValue], @"2");
    SAME([@NO stringValue], @"0");
    double real = 0;
    [@1.5 getValue:&real];
    EXPECT(real == 1.5 && is_text([@1.5 objCType], "d"));
    long long whole = 0;
    [@LLONG_MIN getValue:&whole];
    EXPECT(whole == LLONG_MIN && strchr("lq", *[@LLONG_MIN objCType]));
    EXPECT([@1 isKindOfClass:[NSNumber class]] && [@1.5 isKindOfClass:[NSValue class]]);
}

static void check_order(void) {
    NSArray *rising = @[
        @(-INFINITY), @(-DBL_MAX), @LLONG_MIN, @INT_MIN, @-1, @-0.5f, @NO, @DBL_TRUE_MIN, @0.1,
        @0.1f, @YES, @1.5, @UINT_MAX, @(LLONG_MAX - 1), @LLONG_MAX, @(ULLONG_MAX - 1), @ULLONG_MAX,
        @1e20, @(INFINITY)
    ];
    for (int i = 0; i < (int)[rising count]; i++)
        for (int j = 0; j < (int)[rising count]; j++) {
            NSNumber *first = rising[i], *second = rising[j];
            EXPECT([first compare:second] == (i > j) - (i < j));
            EXPECT([first isEqualToNumber:second] == (i == j) &&
                   [first isEqual:second] == (i == j));
        }
    SAME(@1, @1.0);
    SAME(@1.0f, @YES);
    SAME(@0.0, @(-0.0));
    SAME(@0.5f, @0.5);
    SAME(@(1L << 62), @0x1p62);
    SAME(@(1UL << 63), @0x1p63);
    SAME(@LLONG_MIN, @(-0x1p63));
    EXPECT(![@1 isEqual:@"1"] && ![@0 isEqual:nil] && ![@(NAN) isEqual:@0]);
}

int main(void) {
    RUN(check_every_type);
    RUN(check_every_width);
    RUN(check_conversions);
    RUN(check_order);
    return failures;
}
