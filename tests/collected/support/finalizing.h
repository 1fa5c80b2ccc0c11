// Objects whose finalizer is a block, for one test to try several.
#pragma once

#include "nodes.h"

#include <sys/mman.h>

@interface Scripted : Mortal {
  @public
    void (^lastAct)(Scripted *dying);
}
@end
@implementation Scripted
- (void)finalize {
    [super finalize];
    lastAct(self);
}
@end

static inline Scripted *new_scripted(void (^last_act)(Scripted *dying)) {
    Scripted *object = new_node([Scripted class], 1);
    object->lastAct = [last_act copy];
    return object;
}

// The body must finish after one message, which names a class and the address that the body gave
// to `expect_address_of`.
static Hidden *expected_address;

static inline void expect_address_of(id object) { *expected_address = hide(object); }

static inline void check_reported(void (*body)(void), const char *words, const char *class_name) {
    expected_address = (Hidden *)mmap(NULL, sizeof(Hidden), PROT_READ | PROT_WRITE,
                                      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    CHECK(expected_address != MAP_FAILED);
    Outcome outcome = run_in_child(body);
    check_one_message(&outcome, words);
    CHECK(outcome.status == 0);
    char address[32];
    snprintf(address, sizeof address, "%p", reveal(*expected_address));
    CHECK(strstr(outcome.errors, class_name) && strstr(outcome.errors, address));
}
