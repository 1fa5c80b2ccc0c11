// GMP, for calls so short that the collector can wait. A crossing would take longer than they do.
// The rules of core/plain/plain.h hold in this folder too.
#pragma once

#include <gmp.h>

typedef void IntegerFunction(mpz_ptr result, mpz_srcptr first, mpz_srcptr second);

// The function is one of GMP's own.
void autumn_plain_integer_apply(IntegerFunction *function, mpz_ptr result, mpz_srcptr first,
                                mpz_srcptr second);
void autumn_plain_integer_start(mpz_ptr value);
void autumn_plain_integer_end(mpz_t *value);
int autumn_plain_integer_compare(mpz_srcptr first, mpz_srcptr second);
const mp_limb_t *autumn_plain_integer_limbs(mpz_srcptr value);
