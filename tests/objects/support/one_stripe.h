// Including this makes every lock table of the checked library use one stripe.
#pragma once

#include <stdbool.h>

// The shipping library lacks it.
__attribute__((weak)) extern bool autumn_test_one_stripe;

__attribute__((constructor)) static void use_one_stripe(void) {
    if (&autumn_test_one_stripe) autumn_test_one_stripe = true;
}
