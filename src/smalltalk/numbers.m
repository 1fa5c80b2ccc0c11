// Arithmetic. Translated code does it in line for small integers, and sends these for all else.
#include "smalltalk/numbers.h"

#include "smalltalk/blocks.h"

#include <float.h>

Number read_number_slow(id object) {
    if (st_is_boolean(object)) return (Number){INTEGER, .integer = object == TRUE_OBJECT};
    if (!is_kind(object, [NSNumber class])) return (Number){NO_NUMBER, {0}};
    if (is_kind(object, [STLargeInteger class])) return (Number){LARGE, .large = object};
    char code = *[object objCType];
    if (code == _C_DBL || code == _C_FLT) return (Number){REAL, .real = [object doubleValue]};
    if (code == _C_ULNG_LNG && [object unsignedLongValue] > INT64_MAX)
        return (Number){LARGE, .large = object};
    return (Number){INTEGER, .integer = [object longValue]};
}

bool read_whole_number(id object, __int128 *value) {
    Number number = read_number(object);
    switch (number.kind) {
    case INTEGER: return *value = number.integer, true;
    case LARGE:
        return *value = [object unsignedLongValue], !is_kind(object, [STLargeInteger class]);
    case REAL:
        return fabs(number.real) < 0x1p100 &&
               (double)(*value = (__int128)number.real) == number.real;
    case NO_NUMBER: break;
    }
    return false;
}

FAST_PATH Number expect_number(id object) {
    Number number = read_number(object);
    if (UNLIKELY(number.kind == NO_NUMBER)) raise_unfit(object, "a number");
    return number;
}

static Number expect_integer(id object) {
    Number number = read_number(object);
    if (number.kind != INTEGER && number.kind != LARGE) raise_unfit(object, "an integer");
    return number;
}

static id integer_from_real(double whole) {
    if (!isfinite(whole)) raise_unfit(real_object(whole), "finite");
    return fabs(whole) < 0x1p63 ? integer_object((int64_t)whole) : large_from_real(whole);
}

FAST_PATH id apply_to_reals(Operation operation, double left, double right) {
    switch (operation) {
    case PLUS: return real_object(left + right);
    case SUB: return real_object(left - right);
    case MUL: return real_object(left * right);
    case DIV: return real_object(left / right);
    default: break;
    }
    // The quotient comes from the exact remainder, so that the two agree.
    double rest = fmod(left, right);
    bool steps_down = rest != 0 && (rest < 0) != (right < 0);
    if (operation == REM) return real_object(rest);
    if (operation == MOD) return real_object(steps_down ? rest + right : rest);
    return integer_from_real(round((left - rest) / right) - (operation == FLOOR_DIV && steps_down));
}

FAST_PATH bool apply_to_words(Operation operation, long left, long right, long *result) {
    switch (operation) {
    case PLUS: return st_plus(left, right, result);
    case SUB: return st_sub(left, right, result);
    case MUL: return st_mul(left, right, result);
    case QUO: return st_quo(left, right, result);
    case REM: return st_rem(left, right, result);
    case FLOOR_DIV: return st_floorDiv(left, right, result);
    case MOD: return st_mod(left, right, result);
    case DIV: return st_div(left, right, result);
    case BIT_AND: return st_bitAnd(left, right, result);
    case BIT_OR: return st_bitOr(left, right, result);
    case BIT_XOR: return st_bitXor(left, right, result);
    case BIT_SHIFT: return st_bitShift(left, right, result);
    default: return false;
    }
}

// Both are exact as reals, so their quotient is rightly rounded.
static bool is_short(Number number) {
    return number.kind == INTEGER && labs(number.integer >> 1) < 1L << 52;
}

FAST_PATH id apply(Operation operation, id receiver, id argument) {
    bool takes_reals = operation <= DIV;
    Number left = takes_reals ? expect_number(receiver) : expect_integer(receiver);
    Number right = takes_reals ? expect_number(argument) : expect_integer(argument);
    if (operation >= QUO && operation <= DIV && right.kind != LARGE && as_real(right) == 0)
        raise_at_line([STZeroDivide class], @"%@ cannot be divided by zero", summary_of(receiver));
    if (left.kind == REAL || right.kind == REAL)
        return apply_to_reals(operation, as_real(left), as_real(right));
    long result;
    if (left.kind == INTEGER && right.kind == INTEGER &&
        apply_to_words(operation, left.integer, right.integer, &result))
        return integer_object(result);
    if (operation == DIV && is_short(left) && is_short(right) && right.integer != -1)
        return apply_to_reals(DIV, as_real(left), as_real(right));
    return large_apply(operation, left, right);
}

// As a real, so that NaN makes every comparison false.
FAST_PATH double order_of(id receiver, id argument) {
    Number left = expect_number(receiver), right = expect_number(argument);
    if (left.kind == INTEGER && right.kind == INTEGER)
        return (left.integer > right.integer) - (left.integer < right.integer);
    if ((left.kind == REAL && isnan(left.real)) || (right.kind == REAL && isnan(right.real)))
        return NAN;
    if ((left.kind != REAL && !is_short(left)) || (right.kind != REAL && !is_short(right)))
        return large_compare(left, right);
    return (as_real(left) > as_real(right)) - (as_real(left) < as_real(right));
}

// The number is the result times two to an even power.
FAST_PATH double scaled_real(id object, long *exponent) {
    Number number = expect_number(object);
    double real = as_real(number);
    *exponent = 0;
    return number.kind == LARGE && isinf(real) ? large_scaled(number, exponent) : real;
}

static id round_with(double (*rounding)(double), id object) {
    Number number = expect_number(object);
    return number.kind == REAL ? integer_from_real(rounding(number.real))
                               : [object plus:st_small(0)];
}

NSString *print_number(Number number) {
    if (number.kind == INTEGER) return [@(number.integer) stringValue];
    if (number.kind == LARGE) return [number.large stringValue];
    double real = number.real;
    if (!isfinite(real)) return isnan(real) ? @"NaN" : real < 0 ? @"-Infinity" : @"Infinity";
    NSString *text = nil;
    for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG && (!text || [text doubleValue] != real);
         digits++)
        text = [NSString stringWithFormat:@"%.*g", digits, real];
    NSArray *parts = [text componentsSeparatedByString:@"e"];
    NSString *fraction = [parts[0] containsString:@"."] ? @"" : @".0";
    return [parts count] == 1
               ? [text stringByAppendingString:fraction]
               : [NSString stringWithFormat:@"%@%@e%d", parts[0], fraction, [parts[1] intValue]];
}

// Literals live for ever. Threads that race here each keep one, and either will do.
static id keep(void **cache, id literal) {
    store_release(cache, (void *)[literal retain]);
    return literal;
}

id autumn_smalltalk_integer(void **cache, const char *digits, int radix) {
    return keep(cache, large_from_text(digits, radix));
}

id autumn_smalltalk_real(void **cache, double value) { return keep(cache, real_object(value)); }

long autumn_smalltalk_limit(id limit, bool goes_up, const char *line) {
    static const double MOST = 0x1p55 - 4;
    autumn_smalltalk_line = line;
    Number number = expect_number(limit);
    if (number.kind == INTEGER && st_fits(number.integer)) return number.integer;
    // No loop gets so far.
    double last = goes_up ? floor(as_real(number)) : ceil(as_real(number));
    return (long)(goes_up ? fmin(fmax(last, -MOST), MOST) : fmax(fmin(last, MOST), -MOST));
}

bool autumn_smalltalk_goes_up(id step, const char *line) {
    autumn_smalltalk_line = line;
    double order = order_of(step, st_small(0));
    if (!(order > 0 || order < 0)) raise_unfit(step, "a step that leads anywhere");
    return order > 0;
}

@implementation NSNumber (Smalltalk)

// NOLINTBEGIN(bugprone-macro-parentheses): these are declarations.
// clang-format off
#define OPERATOR(name, operation) - (ST_BOXED)name:(id)other { return apply(operation, self, other); }
#define COMPARISON(name, holds) - (ST_BOXED)name:(id)other { return st_boolean(order_of(self, other) holds 0); }
#define FUNCTION(name, function) - (ST_BOXED)name { return real_object(function(as_real(expect_number(self)))); }
#define ROUNDING(name, function) - (ST_BOXED)name { return round_with(function, self); }
#define QUESTION(name, answer) - (ST_BOXED)name { return st_boolean(answer); }

OPERATOR(plus, PLUS) OPERATOR(sub, SUB) OPERATOR(mul, MUL) OPERATOR(div, DIV)
OPERATOR(floorDiv, FLOOR_DIV) OPERATOR(mod, MOD) OPERATOR(quo, QUO) OPERATOR(rem, REM)
OPERATOR(bitAnd, BIT_AND) OPERATOR(bitOr, BIT_OR) OPERATOR(bitXor, BIT_XOR)
OPERATOR(bitShift, BIT_SHIFT) OPERATOR(shiftLeft, BIT_SHIFT) OPERATOR(gcd, GCD)

COMPARISON(isLessThan, <) COMPARISON(isLessThanOrEqualTo, <=)
COMPARISON(isGreaterThan, >) COMPARISON(isGreaterThanOrEqualTo, >=)

FUNCTION(asFloat, +) FUNCTION(sin, sin) FUNCTION(cos, cos) FUNCTION(tan, tan)
FUNCTION(arcTan, atan) FUNCTION(exp, exp)

ROUNDING(asInteger, trunc) ROUNDING(truncated, trunc) ROUNDING(rounded, round)
ROUNDING(floor, floor) ROUNDING(ceiling, ceil)

QUESTION(isNumber, !st_is_boolean(self))
QUESTION(isInteger, !st_is_boolean(self) && read_number(self).kind != REAL)
QUESTION(isFloat, read_number(self).kind == REAL)
QUESTION(isNaN, isnan(order_of(self, self)))
QUESTION(isZero, order_of(self, st_small(0)) == 0)
QUESTION(positive, order_of(self, st_small(0)) >= 0)
QUESTION(negative, order_of(self, st_small(0)) < 0)
QUESTION(even, apply(BIT_AND, self, st_small(1)) == st_small(0))
QUESTION(odd, apply(BIT_AND, self, st_small(1)) == st_small(1))
// NOLINTEND(bugprone-macro-parentheses)

- (ST_BOXED)shiftRight:(id)distance {
    // clang-format on
    return apply(BIT_SHIFT, self, apply(SUB, st_small(0), distance));
}

- (ST_BOXED)bitInvert {
    return apply(BIT_XOR, self, st_small(-1));
}

- (ST_BOXED)negated {
    return apply(MUL, self, st_small(-1));
}

- (ST_BOXED)abs {
    Number number = expect_number(self);
    if (number.kind == REAL) return real_object(fabs(number.real));
    return order_of(self, st_small(0)) < 0 ? [self negated] : self;
}

// These two are finite even for an integer that is beyond every real.
- (ST_BOXED)ln {
    long exponent;
    double real = scaled_real(self, &exponent);
    return real_object(log(real) + (double)exponent * M_LN2);
}

- (ST_BOXED)sqrt {
    long exponent;
    double real = scaled_real(self, &exponent);
    return real_object(scalbln(sqrt(real), exponent / 2));
}

- (ST_BOXED)sign {
    double order = order_of(self, st_small(0));
    return st_small((order > 0) - (order < 0));
}

- (ST_BOXED)squared {
    return apply(MUL, self, self);
}

- (ST_BOXED)raisedTo:(id)exponent {
    Number base = expect_number(self), power = expect_number(exponent);
    if (order_of(exponent, st_small(0)) < 0 && base.kind != LARGE && as_real(base) == 0)
        return apply(DIV, st_small(1), self);
    bool is_exact = base.kind != REAL && power.kind != REAL && as_real(power) >= 0;
    return is_exact ? large_apply(POWER, base, power)
                    : real_object(pow(as_real(base), as_real(power)));
}

- (ST_BOXED)factorial {
    Number count = expect_integer(self);
    if (count.kind == LARGE || count.integer < 0) raise_unfit(self, "a count");
    return count.integer ? large_factorial(count.integer) : st_small(1);
}

- (ST_BOXED)printString:(id)radix {
    if (!st_is_small(radix) || st_value(radix) < 2 || st_value(radix) > 36)
        raise_unfit(radix, "a radix from 2 to 36");
    return large_text(expect_integer(self), (int)st_value(radix));
}

- (ST_BOXED)asCharacter {
    enum { LAST_CHARACTER = 0x10FFFF };
    Number code = expect_integer(self);
    if (code.kind == LARGE || (uint64_t)code.integer > LAST_CHARACTER)
        raise_unfit(self, "the code of a character");
    return st_character(code.integer);
}

- (ST_BOXED)pointWith:(id)other {
    double point[] = {as_real(expect_number(self)), as_real(expect_number(other))};
    return [NSValue valueWithBytes:point objCType:"{CGPoint=dd}"];
}

- (ST_BOXED)timesRepeat:(id)block {
    for (long left = st_limit(self, true, autumn_smalltalk_line); left > 0; left--) {
        @autoreleasepool {
            call0(block);
        }
    }
    return self;
}

@end
