#include "check.h"

#include <pthread.h>

char *copy_text(const char *text);
char *early_copy;

__attribute__((constructor)) static void call_program(void) {
    pthread_key_t key;
    CHECK(pthread_key_create(&key, NULL) == 0 && pthread_setspecific(key, &key) == 0);
    early_copy = copy_text("early");
    CHECK(pthread_getspecific(key) == &key);
}
