#include "smalltalk/plain/integers.h"

void autumn_plain_integer_apply(IntegerFunction *function, mpz_ptr result, mpz_srcptr first,
                                mpz_srcptr second) {
    function(result, first, second);
}

void autumn_plain_integer_start(mpz_ptr value) { mpz_init(value); }

void autumn_plain_integer_end(mpz_t *value) { mpz_clear(*value); }

int autumn_plain_integer_compare(mpz_srcptr first, mpz_srcptr second) {
    return mpz_cmp(first, second);
}

const mp_limb_t *autumn_plain_integer_limbs(mpz_srcptr value) { return mpz_limbs_read(value); }
