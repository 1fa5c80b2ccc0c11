#include "core/numbers.h"
#include "core/strings.h"

// Each with its name in the methods, its C type and its place in TYPES.
#define EACH_TYPE(X)                                                                               \
    X(Char, char, char, CHAR)                                                                      \
    X(UnsignedChar, unsignedChar, unsigned char, UNSIGNED_CHAR)                                    \
    X(Short, short, short, SHORT)                                                                  \
    X(UnsignedShort, unsignedShort, unsigned short, UNSIGNED_SHORT)                                \
    X(Int, int, int, INT)                                                                          \
    X(UnsignedInt, unsignedInt, unsigned, UNSIGNED_INT)                                            \
    X(Long, long, long, LONG)                                                                      \
    X(UnsignedLong, unsignedLong, unsigned long, UNSIGNED_LONG)                                    \
    X(LongLong, longLong, long long, LONG)                                                         \
    X(UnsignedLongLong, unsignedLongLong, unsigned long long, UNSIGNED_LONG)                       \
    X(Integer, integer, NSInteger, LONG)                                                           \
    X(UnsignedInteger, unsignedInteger, NSUInteger, UNSIGNED_LONG)                                 \
    X(Float, float, float, FLOAT)                                                                  \
    X(Double, double, double, DOUBLE)

typedef enum {
    CHAR,
    UNSIGNED_CHAR,
    SHORT,
    UNSIGNED_SHORT,
    INT,
    UNSIGNED_INT,
    LONG,
    UNSIGNED_LONG,
    FLOAT,
    DOUBLE
} Type;
static const char TYPES[][2] = {"c", "C", "s", "S", "i", "I", "q", "Q", "f", "d"};

typedef struct {
    Type type;
    union {
        int64_t integer;
        double real;
    };
} Number;

@interface AutumnNumber : NSNumber {
    Number fields;
}
@end

@interface AutumnTaggedInteger : NSNumber
@end

@interface AutumnTaggedReal : NSNumber
@end

static Class number_class, large_class;

SLOW_PATH static NSNumber *create_large(Number number) {
    NSNumber *object = class_createInstance(large_class, 0);
    *FIELDS(Number, object) = number;
    return object;
}

FAST_PATH NSNumber *create(Number number) {
    uint64_t bits = number.integer;
    if (number.type < FLOAT) {
        bool fits = number.type == UNSIGNED_LONG ? !(bits >> 55)
                                                 : (int64_t)(bits << 8) >> 8 == number.integer;
        return LIKELY(fits) ? (NSNumber *)(bits << 8 | number.type << 3 | TAG_INTEGER)
                            : create_large(number);
    }
    return tag_real(number.real, number.type == FLOAT) ?: create_large(number);
}

#define NUMBER(kind, value)                                                                        \
    ((kind) < FLOAT ? (Number){kind, .integer = (int64_t)(value)}                                  \
                    : (Number){kind, .real = (double)(value)})

// For an instance of a user's class, or any value.
SLOW_PATH static Number number_of_other(NSNumber *object) {
    check_given(object, "the number", "NSNumber");
    if (descends_from(object_getClass(object), large_class)) return *FIELDS(Number, object);
    const char *type = [object objCType];
    int code = *type == 'B' ? 'C' : *type == 'l' ? 'q' : *type == 'L' ? 'Q' : (unsigned char)*type;
#define READ(Name, name, CType, kind)                                                              \
    if (code == *TYPES[kind]) {                                                                    \
        CType value;                                                                               \
        [object getValue:&value];                                                                  \
        return NUMBER(kind, value);                                                                \
    }
    EACH_TYPE(READ)
    raise_error(NSInvalidArgumentException, "NSNumber", "the type \"%s\" is not a number", type);
}

FAST_PATH Number number_of(NSNumber *object) {
    uint64_t bits = (uintptr_t)object;
    if (LIKELY(tag_of(object) == TAG_INTEGER))
        return (Number){bits >> 3 & 31, {tagged_integer(object)}};
    if (tag_of(object) != TAG_REAL)
        return class_in_memory(object) == large_class ? *FIELDS(Number, object)
                                                      : number_of_other(object);
    return (Number){bits & IS_FLOAT ? FLOAT : DOUBLE, .real = tagged_real(object)};
}

// C leaves a real that is out of range undefined. Here it gives the nearest 64-bit integer.
FAST_PATH int64_t as_integer(Number number, Type wanted) {
    if (LIKELY(number.type < FLOAT)) return number.integer;
    double real = number.real;
    if (real >= 0x1p63)
        return wanted != UNSIGNED_LONG ? INT64_MAX : real < 0x1p64 ? (int64_t)(uint64_t)real : -1;
    return real >= -0x1p63 ? (int64_t)real : real < 0 ? INT64_MIN : 0;
}

#define AS(CType, kind, number)                                                                    \
    ((kind) < FLOAT                   ? (CType)as_integer(number, kind)                            \
     : (number).type >= FLOAT         ? (CType)(number).real                                       \
     : (number).type == UNSIGNED_LONG ? (CType)(uint64_t)(number).integer                          \
                                      : (CType)(number).integer)

// Every integer, and the whole part of every real in their range.
static __int128 whole_part(Number number) {
    if (number.type >= FLOAT) return (__int128)fmax(fmin(number.real, 0x1p65), -0x1p65);
    return number.type == UNSIGNED_LONG ? (__int128)(uint64_t)number.integer : number.integer;
}

// For what is not two ordered reals. NaN is equal to itself, and less than all else.
SLOW_PATH static NSComparisonResult compare_slow(Number one, Number other) {
    double first = one.type >= FLOAT ? one.real : 0, second = other.type >= FLOAT ? other.real : 0;
    if (isnan(first) || isnan(second)) return !isnan(first) - !isnan(second);
    __int128 difference = whole_part(one) - whole_part(other);
    double fraction = (first - trunc(first)) - (second - trunc(second));
    return difference ? (difference > 0) - (difference < 0) : (fraction > 0) - (fraction < 0);
}

FAST_PATH NSComparisonResult compare(NSNumber *self, NSNumber *other) {
    if (LIKELY(tag_of(self) == TAG_INTEGER && tag_of(other) == TAG_INTEGER))
        return (tagged_integer(self) > tagged_integer(other)) -
               (tagged_integer(self) < tagged_integer(other));
    Number first = number_of(self), second = number_of(other);
    NSComparisonResult order =
        first.type >= FLOAT && second.type >= FLOAT && !isunordered(first.real, second.real)
            ? (first.real > second.real) - (first.real < second.real)
            : compare_slow(first, second);
    return order || tag_of(other) ? order : -[other _compareWithOwnValue];
}

FAST_PATH NSNumber *become(NSNumber *self, Number number, const char *where) {
    if (!tag_of(self)) raise_abstract(self, where);
    return create(number);
}

// NOLINTBEGIN(bugprone-macro-parentheses): these are declarations.
// clang-format off
#define CONSTRUCTORS(Name, CType, number)                                                          \
    + (NSNumber *)numberWith##Name:(CType)value { return autorelease(create(number)); }            \
    - (NSNumber *)initWith##Name:(CType)value { return become(self, number, __func__); }
#define METHODS(Name, name, CType, kind)                                                           \
    CONSTRUCTORS(Name, CType, NUMBER(kind, value))                                                 \
    - (CType)name##Value {                                                                         \
        Number number = number_of(self);                                                           \
        return AS(CType, kind, number);                                                            \
    }
// clang-format on
// NOLINTEND(bugprone-macro-parentheses)

@implementation NSNumber

+ (void)load {
    number_class = self;
}

+ (instancetype)allocWithZone:(NSZone *)zone {
    bool is_ours = self == number_class || self == large_class;
    return is_ours ? create(NUMBER(INT, 0)) : class_createInstance(self, 0);
}

EACH_TYPE(METHODS)
CONSTRUCTORS(Bool, BOOL, NUMBER(UNSIGNED_CHAR, value != NO))

- (instancetype)initWithBytes:(const void *)bytes objCType:(const char *)type {
    return become(self, number_of_other((id)[NSValue valueWithBytes:bytes objCType:type]),
                  __func__);
}

- (BOOL)boolValue {
    Number number = number_of(self);
    return number.type < FLOAT ? number.integer != 0 : number.real != 0;
}

static Number own_number(NSNumber *self, const char *where) {
    if (!tag_of(self) && !descends_from(object_getClass(self), large_class))
        raise_abstract(self, where);
    return number_of(self);
}

- (const char *)objCType {
    return TYPES[own_number(self, __func__).type];
}

- (void)getValue:(void *)buffer {
    Number number = own_number(self, __func__);
#define WRITE(Name, name, CType, kind)                                                             \
    if (number.type == (kind))                                                                     \
        return (void)memcpy(buffer, &(CType){AS(CType, kind, number)}, sizeof(CType));
    EACH_TYPE(WRITE)
}

- (NSComparisonResult)_compareWithOwnValue {
    return NSOrderedSame;
}

- (NSComparisonResult)compare:(NSNumber *)other {
    return compare(self, other);
}

- (BOOL)isEqualToNumber:(NSNumber *)other {
    return other && compare(self, other) == NSOrderedSame;
}

- (BOOL)isEqualToValue:(NSValue *)other {
    return [self isEqual:other];
}

- (BOOL)isEqual:(id)other {
    return (tag_of(other) >= TAG_INTEGER || [other isKindOfClass:number_class]) &&
           compare(self, other) == NSOrderedSame;
}

// A whole number has the same hash whatever its type.
- (NSUInteger)hash {
    Number number = number_of(self);
    if (number.type >= FLOAT) {
        double real = number.real;
        if (!(real >= -0x1p63 && real < 0x1p64 && real == trunc(real)))
            return salted(isnan(real) ? 0 : number.integer, SALT_REAL);
        number = (Number){real < 0 ? LONG : UNSIGNED_LONG, {as_integer(number, UNSIGNED_LONG)}};
    }
    bool is_huge = number.type == UNSIGNED_LONG && number.integer < 0;
    return is_huge ? salted(number.integer, SALT_UNSIGNED) : (NSUInteger)number.integer;
}

- (NSString *)stringValue {
    Number number = number_of(self);
    char digits[32];
    bool is_negative = number.type != UNSIGNED_LONG && number.integer < 0;
    size_t length =
        number.type >= FLOAT
            ? (size_t)autumn_plain_print(digits, sizeof digits, "%.*g",
                                         number.type == FLOAT ? 7 : 16, number.real)
            : autumn_plain_write_decimal(
                  digits, is_negative ? -(uint64_t)number.integer : number.integer, is_negative);
    return autorelease(string_create((Text){digits, length, false}));
}

- (NSString *)description {
    return [self stringValue];
}

@end

@implementation AutumnNumber
+ (void)load {
    large_class = self;
}
@end

@implementation AutumnTaggedInteger
+ (void)load {
    objc_registerSmallObjectClass_np(self, TAG_INTEGER);
}
@end

@implementation AutumnTaggedReal
+ (void)load {
    objc_registerSmallObjectClass_np(self, TAG_REAL);
}
@end
