// Integers of any size, by GMP. Each is immutable, and has its limbs behind it.
#include "smalltalk/numbers.h"

#include "smalltalk/plain/integers.h"

// GMP stops the program if it runs out of memory, so results are refused well before that.
enum { MOST_BITS = 1 << 30 };
// Up to this many in the two operands, an operation takes some microseconds at most.
enum { FEW_LIMBS = 128 };

typedef struct {
    mp_size_t signed_count;
} Limbs;

static void check_bits(double bits) {
    if (bits > MOST_BITS)
        raise_at_line([NSException class], @"an integer cannot have more than %d bits", MOST_BITS);
}

typedef struct {
    mpz_t value; // Read only. It points into the object, or at `limb`.
    mp_limb_t limb;
} View;

// Under the collector each call of GMP is a crossing, so its macros serve where they can.
static mpz_srcptr view_of(View *view, Number integer) {
    mp_limb_t *limbs = &view->limb;
    mp_size_t signed_count = 1;
    if (integer.kind == INTEGER) {
        view->limb = integer.integer < 0 ? -(uint64_t)integer.integer : (uint64_t)integer.integer;
        signed_count = (integer.integer > 0) - (integer.integer < 0);
    } else if (is_kind(integer.large, [STLargeInteger class])) {
        limbs = (mp_limb_t *)(FIELDS(Limbs, integer.large) + 1);
        signed_count = FIELDS(Limbs, integer.large)->signed_count;
    } else {
        view->limb = [integer.large unsignedLongValue];
    }
    return memcpy(view->value, (mpz_t)MPZ_ROINIT_N(limbs, (int)signed_count), sizeof(mpz_t));
}

#define VIEW(integer) view_of(&(View){0}, integer)

#define SCRATCH(name)                                                                              \
    AT_SCOPE_END(autumn_plain_integer_end) mpz_t name;                                             \
    autumn_plain_integer_start(name)

static bool are_short(mpz_srcptr first, mpz_srcptr second) {
    return mpz_size(first) + mpz_size(second) <= FEW_LIMBS;
}

static id object_for(mpz_srcptr value) {
    size_t count = mpz_size(value);
    if (count <= 1 && mpz_sgn(value) >= 0) return unsigned_object(mpz_get_ui(value));
    if (count == 1 && mpz_get_ui(value) - 1 <= INT64_MAX)
        return integer_object((int64_t)-mpz_get_ui(value));
    id large = class_createInstance([STLargeInteger class], count * sizeof(mp_limb_t));
    if (!large) [NSException raise:NSMallocException format:@"cannot allocate an integer"];
    Limbs *limbs = FIELDS(Limbs, large);
    limbs->signed_count = mpz_sgn(value) * (mp_size_t)count;
    memcpy(limbs + 1, autumn_plain_integer_limbs(value), count * sizeof(mp_limb_t));
    return [large autorelease];
}

static double bits_of(mpz_srcptr value) {
    size_t count = mpz_size(value);
    return count ? (double)(count * GMP_NUMB_BITS -
                            __builtin_clzl(mpz_getlimbn(value, (mp_size_t)count - 1)))
                 : 1;
}

// It rounds to the nearest, where mpz_get_d truncates.
static double ratio_as_real(mpz_srcptr top, mpz_srcptr bottom) {
    enum { PRECISION = 62 };
    SCRATCH(quotient);
    SCRATCH(rest);
    long scale = PRECISION - (long)(bits_of(top) - bits_of(bottom));
    mpz_mul_2exp(quotient, top, scale > 0 ? scale : 0);
    mpz_mul_2exp(rest, bottom, scale < 0 ? -scale : 0);
    mpz_tdiv_qr(quotient, rest, quotient, rest);
    // The lowest bit stands for all that was cut off.
    double size = (double)(mpz_get_ui(quotient) | (mpz_sgn(rest) != 0));
    return scalbln(mpz_sgn(quotient) * size, -scale);
}

static void shift(mpz_ptr result, mpz_srcptr value, mpz_srcptr distance) {
    double bits = mpz_sgn(value) ? mpz_get_d(distance) : 0;
    check_bits(bits_of(value) + bits);
    if (bits >= 0)
        mpz_mul_2exp(result, value, (mp_bitcnt_t)bits);
    else
        mpz_fdiv_q_2exp(result, value, (mp_bitcnt_t)fmin(-bits, bits_of(value)));
}

static void power(mpz_ptr result, mpz_srcptr base, mpz_srcptr exponent) {
    if (mpz_cmpabs_ui(base, 1) <= 0)
        return mpz_pow_ui(result, base, mpz_sgn(exponent) ? 2 - mpz_odd_p(exponent) : 0);
    check_bits((bits_of(base) - 1) * mpz_get_d(exponent));
    mpz_pow_ui(result, base, mpz_get_ui(exponent));
}

id large_apply(Operation operation, Number left, Number right) {
    static IntegerFunction *const FUNCTIONS[] = {
        [PLUS] = mpz_add,    [SUB] = mpz_sub,          [MUL] = mpz_mul,     [QUO] = mpz_tdiv_q,
        [REM] = mpz_tdiv_r,  [FLOOR_DIV] = mpz_fdiv_q, [MOD] = mpz_fdiv_r,  [DIV] = mpz_divexact,
        [BIT_AND] = mpz_and, [BIT_OR] = mpz_ior,       [BIT_XOR] = mpz_xor, [BIT_SHIFT] = shift,
        [GCD] = mpz_gcd,     [POWER] = power};
    mpz_srcptr first = VIEW(left), second = VIEW(right);
    if (operation == MUL) check_bits(bits_of(first) + bits_of(second) - 1);
    if (operation == DIV && !mpz_divisible_p(first, second))
        return real_object(ratio_as_real(first, second));
    SCRATCH(result);
    if (operation != BIT_SHIFT && operation != POWER && are_short(first, second))
        autumn_plain_integer_apply(FUNCTIONS[operation], result, first, second);
    else
        FUNCTIONS[operation](result, first, second);
    return object_for(result);
}

int large_compare(Number left, Number right) {
    if (left.kind == REAL) return -large_compare(right, left);
    mpz_srcptr first = VIEW(left), second = right.kind == REAL ? NULL : VIEW(right);
    int order = !second                    ? mpz_cmp_d(first, right.real)
                : are_short(first, second) ? autumn_plain_integer_compare(first, second)
                                           : mpz_cmp(first, second);
    return (order > 0) - (order < 0);
}

double large_scaled(Number integer, long *even_exponent) {
    double fraction = mpz_get_d_2exp(even_exponent, VIEW(integer));
    bool is_odd = *even_exponent % 2;
    *even_exponent -= is_odd;
    return is_odd ? 2 * fraction : fraction;
}

id large_from_real(double whole) {
    SCRATCH(result);
    mpz_set_d(result, whole);
    return object_for(result);
}

id large_factorial(int64_t count) {
    check_bits((double)count * log2((double)count / M_E));
    SCRATCH(result);
    mpz_fac_ui(result, count);
    return object_for(result);
}

id large_from_text(const char *digits, int radix) {
    SCRATCH(result);
    return mpz_set_str(result, digits, radix) == 0 ? object_for(result) : nil;
}

NSString *large_text(Number integer, int radix) {
    mpz_srcptr value = VIEW(integer);
    NSMutableData *room = [NSMutableData dataWithLength:mpz_sizeinbase(value, radix) + 2];
    return @(mpz_get_str([room mutableBytes], -radix, value));
}

// To the core, this is the nearest real.
@implementation STLargeInteger {
    Limbs limbs;
}

static Number own(id large) { return (Number){LARGE, .large = large}; }

- (const char *)objCType {
    return @encode(double);
}

- (void)getValue:(void *)buffer {
    *(double *)buffer = [self doubleValue];
}

- (NSComparisonResult)_compareWithOwnValue {
    return large_compare(own(self), (Number){REAL, .real = [self doubleValue]});
}

- (double)doubleValue {
    return ratio_as_real(VIEW(own(self)), VIEW(((Number){INTEGER, .integer = 1})));
}

- (NSComparisonResult)compare:(NSNumber *)other {
    Number number = read_number(other);
    if (number.kind == NO_NUMBER) raise_unfit(other, "a number");
    return number.kind == REAL && isnan(number.real) ? NSOrderedDescending
                                                     : large_compare(own(self), number);
}

- (BOOL)isEqual:(id)other {
    return read_number(other).kind != NO_NUMBER && [self compare:other] == NSOrderedSame;
}

- (BOOL)isEqualToNumber:(NSNumber *)other {
    return [self isEqual:other];
}

// One that a real can equal has that real's hash.
- (NSUInteger)hash {
    mpz_srcptr value = VIEW(own(self));
    if (mpz_cmp_d(value, [self doubleValue]) == 0) return [super hash];
    return [[NSData dataWithBytes:mpz_limbs_read(value)
                           length:mpz_size(value) * sizeof(mp_limb_t)] hash];
}

- (NSString *)stringValue {
    return large_text(own(self), 10);
}

@end
