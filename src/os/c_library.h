// Evens out what glibc and musl do differently.
#pragma once

#include <errno.h>
#include <link.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

#ifndef TEMP_FAILURE_RETRY
#define TEMP_FAILURE_RETRY(call)                                                                   \
    ({                                                                                             \
        long outcome;                                                                              \
        while ((outcome = (call)) == -1 && errno == EINTR) continue;                               \
        outcome;                                                                                   \
    })
#endif

// Empty for the executable, to which musl gives a name.
static inline const char *loaded_image_path(const struct dl_phdr_info *image) {
    return (uintptr_t)image->dlpi_phdr == getauxval(AT_PHDR) ? "" : image->dlpi_name;
}

// Takes no lock. glibc's strerror does, to translate.
static inline const char *plain_error_text(int error) {
#ifdef __GLIBC__
    return strerrordesc_np(error);
#else
    return strerror(error);
#endif
}
