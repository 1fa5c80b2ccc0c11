// Code that is built without the collector, and that stops for a collection at chosen points.
#pragma once

#include <objc/message.h>
#include <semaphore.h>

extern sem_t collection_wanted, collection_done;

typedef struct {
    id first, second;
} Two;

Two send_and_pause(id receiver, SEL selector, void (*look)(id));
// A key's destructor, which pauses in its second pass. Its value is the key's address.
void pause_in_second_pass(void *key);
