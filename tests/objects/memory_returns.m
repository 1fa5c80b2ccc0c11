// The memory of a large structure goes back to the system, whichever thread frees it.
#include "support/memory.h"
#include "support/workers.h"
#import <Foundation/Foundation.h>

@interface Link : NSObject {
  @public
    Link *next;
}
@end
@implementation Link
@end

static Link *list;
static long before;

static void build(void) {
    long wanted = scaled(48, 1024) * MEGABYTE;
    before = resident_bytes();
    for (long bytes = 0, i = 0; bytes < wanted; i++) {
        size_t extra = i % 8 * 40;
        Link *link = class_createInstance([Link class], extra);
        link->next = list;
        list = link;
        bytes += (long)(class_getInstanceSize([Link class]) + extra);
    }
    CHECK(resident_bytes() - before > wanted / 2);
}

static void free_all(void) {
    while (list) {
        Link *link = list;
        list = link->next;
        [link release];
    }
    check_growth_below(before, scaled(6, 16) * MEGABYTE);
}

static void on_one_thread(void) {
    build();
    free_all();
}

static void while_builder_sleeps(void) {
    while_first_thread_sleeps(
        ^{
            build();
        },
        ^{
            free_all();
        });
}

static void after_builder_exits(void) {
    on_another_thread(^{
        build();
    });
    free_all();
}

// Each has a process to itself, because the heap keeps more for a program that keeps refilling it.
int main(void) {
    void (*const cases[])(void) = {on_one_thread, while_builder_sleeps, after_builder_exits};
    for (int i = 0; i < 3; i++) {
        Outcome outcome = run_in_child(cases[i]);
        fputs(outcome.errors, stderr);
        CHECK(outcome.status == 0);
    }
}
