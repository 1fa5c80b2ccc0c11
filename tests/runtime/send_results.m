// Every kind of result comes back from a send, on the first and on later ones, and the function
// that objc_msg_lookup gives is the one that the send calls.
#include "check.h"
#include "support/results.h"
#include "support/send.h"

#define CHECK_SEND(Type, name, condition)                                                          \
    do {                                                                                           \
        SEL selector = sel_getUid(#name ":");                                                      \
        Type result = [object name:7];                                                             \
        CHECK(condition);                                                                          \
        IMP imp = objc_msg_lookup(object, selector);                                               \
        CHECK(imp ==                                                                               \
              method_getImplementation(class_getInstanceMethod([Results class], selector)));       \
        result = AS(Type, imp, int)(object, selector, 7);                                          \
        CHECK(condition);                                                                          \
    } while (0)

int main(void) {
    Results *object = [Results new];
    // More rounds than the x87 stack is deep, to show that it stays balanced.
    for (int round = 0; round < 10; round++) {
        CHECK_SEND(signed char, narrow, result == -7);
        CHECK_SEND(long, integer, result == 7 + (1L << 40));
        CHECK_SEND(float, single, result == 7.5f);
        CHECK_SEND(double, real, result == 7.25);
        CHECK_SEND(long double, extended, result == 7 + 0x1p-60L);
        CHECK_SEND(_Complex long double, complex, __real__ result == 7 && __imag__ result == 2);
        CHECK_SEND(Integers, integers, result.first == 7 && result.second == 2);
        CHECK_SEND(Reals, reals, result.first == 7 && result.second == 2);
        CHECK_SEND(Mixed, mixed, result.first == 7 && result.second == 2);
        CHECK_SEND(Large, large, result.first == 7 && result.second == 2);
        CHECK(__imag__ AS(_Complex long double, objc_msgSend_fp2ret,
                          int)(object, @selector(complex:), 7) == 2);
    }
}
