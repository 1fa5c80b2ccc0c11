// A thread that asks for properties and protocols finds every one that has been added, while
// another goes on adding and the indexes grow.
#include "threading.h"
#import <Foundation/Foundation.h>

enum { MEMBERS = 2000, ASKERS = 2 };

static Class subject;
static char names[MEMBERS][16];
static Protocol *protocols[MEMBERS];
static _Atomic int added;

static void *ask(void *unused) {
    for (unsigned seed = 1, known = 0; known < MEMBERS;) {
        if (!(known = added)) continue;
        const unsigned indexes[] = {known - 1, rand_r(&seed) % known};
        for (int i = 0; i < 2; i++) {
            const char *name = names[indexes[i]];
            CHECK_TEXT(property_getName(class_getProperty(subject, name)), name);
            CHECK(class_conformsToProtocol(subject, protocols[indexes[i]]));
        }
        CHECK(!class_getProperty(subject, "absent"));
    }
    return NULL;
}

int main(void) {
    subject = objc_allocateClassPair([NSObject class], "Subject", 0);
    objc_registerClassPair(subject);
    pthread_t askers[ASKERS];
    for (int i = 0; i < ASKERS; i++) askers[i] = start_thread(ask, NULL);
    for (int i = 0; i < MEMBERS; i++) {
        snprintf(names[i], sizeof names[i], "member%d", i);
        objc_registerProtocol(protocols[i] = objc_allocateProtocol(names[i]));
        CHECK(class_addProtocol(subject, protocols[i]));
        CHECK(class_addProperty(subject, names[i], NULL, 0));
        added++;
    }
    for (int i = 0; i < ASKERS; i++) join_thread(askers[i]);
}
