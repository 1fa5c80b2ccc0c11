#include "foreign.h"

#include <pthread.h>
#include <stdbool.h>

sem_t collection_wanted, collection_done;

static void pause_for_collection(void) {
    sem_post(&collection_wanted);
    sem_wait(&collection_done);
}

Two send_and_pause(id receiver, SEL selector, void (*look)(id)) {
    Two result = ((Two(*)(id, SEL))(void *)objc_msgSend)(receiver, selector);
    pause_for_collection();
    look(result.first);
    look(result.second);
    return result;
}

void pause_in_second_pass(void *key) {
    static bool has_passed;
    if (has_passed) return pause_for_collection();
    has_passed = true;
    pthread_setspecific(*(pthread_key_t *)key, key);
}
