// How a double fits in a tagged pointer, for the core and for Smalltalk's code in line. It is no
// interface for programs.
//
// The pointer keeps the sign and all of the fraction, and the middle 128 of the exponents. Its
// lowest two values stand for the zeroes. Bit 3 is left for marking a float.
#ifndef AUTUMN_TAGGED_REALS_H
#define AUTUMN_TAGGED_REALS_H

#define AUTUMN_REAL_INLINE static inline __attribute__((always_inline, nodebug, unused))
#define AUTUMN_LEAST_EXPONENT (960UL << 53)
enum { AUTUMN_REAL_TAG = 7 };

// Zero if it does not fit.
AUTUMN_REAL_INLINE unsigned long autumn_tag_real(double real) {
    unsigned long bits = __builtin_rotateleft64(__builtin_bit_cast(unsigned long, real), 1);
    if (bits > 1 && ((bits -= AUTUMN_LEAST_EXPONENT) >> 60 || bits <= 1)) return 0;
    return bits << 4 | AUTUMN_REAL_TAG;
}

AUTUMN_REAL_INLINE double autumn_untag_real(unsigned long tagged) {
    unsigned long bits = tagged >> 4;
    if (bits > 1) bits += AUTUMN_LEAST_EXPONENT;
    return __builtin_bit_cast(double, __builtin_rotateright64(bits, 1));
}

#endif
