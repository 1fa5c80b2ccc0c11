#include "core/plain/plain.h"

#include <ffi.h>

void autumn_plain_call(void *interface, void (*function)(void), void *result, void **arguments) {
    ffi_call(interface, function, result, arguments);
}
