// Counts the instructions of each hot path, by stepping through a warm call in a child process.
// Prints "row instructions". The call of the row's own function is not counted.
#include "root.h"
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ptrace.h>
#include <sys/wait.h>
#include <unistd.h>

// Its methods are called through pointers that the compiler cannot see.
@interface Subject : Root
@end
@interface Subject (Elsewhere)
- (void)nothing;
@end
@implementation Subject
@end

@interface Heir : Subject
@end
@implementation Heir
- (void)nothing {
    [super nothing];
}
@end

static Subject *subject, *heir;
static __weak id weak;
static __unsafe_unretained Subject *unretained_subject, *unretained_heir;

static void do_nothing(void) {}

static id give_subject(void) { return subject; }

static void (*volatile opaque)(void) = do_nothing;
static id (*volatile giver)(void) = give_subject;

#define PATH(name) __attribute__((noinline, disable_tail_calls)) static void name(void)
#define KEEP(object) __attribute__((objc_precise_lifetime, unused)) id kept = (object)

PATH(empty) { __asm__ volatile(""); }
PATH(send) { [unretained_subject nothing]; }
PATH(send_and_super) { [unretained_heir nothing]; }
PATH(retain_release) {
    KEEP(subject);
    opaque();
}
PATH(returned_object) { KEEP(giver()); }
PATH(empty_pool) {
    @autoreleasepool {
        opaque();
    }
}
PATH(pool_of_one) {
    @autoreleasepool {
        __attribute__((unused)) __autoreleasing id pooled = subject;
    }
}
PATH(alloc_dealloc) { KEEP([[Subject alloc] init]); }
PATH(weak_load) { KEEP(weak); }
PATH(synchronized) {
    @synchronized(subject) {
    }
}

static long steps_of(void (*path)(void)) {
    enum { WARM_CALLS = 20000 };
    pid_t child = fork();
    if (child == 0) {
        for (int i = 0; i < WARM_CALLS; i++) path();
        if (ptrace(PTRACE_TRACEME, 0, NULL, NULL) != 0) _exit(1);
        raise(SIGSTOP);
        path();
        _exit(0);
    }
    long steps = 0;
    int status = -1;
    while (waitpid(child, &status, 0) == child && WIFSTOPPED(status) &&
           (!steps || WSTOPSIG(status) == SIGTRAP) &&
           ptrace(PTRACE_SINGLESTEP, child, NULL, NULL) == 0)
        steps++;
    if (status == 0) return steps;
    fputs("cannot step through a child process\n", stderr);
    exit(1);
}

int main(void) {
    class_addMethod(objc_getClass("Subject"), @selector(nothing), (IMP)do_nothing, "v16@0:8");
    weak = unretained_subject = subject = [Subject new];
    unretained_heir = heir = [Heir new];
    long overhead = steps_of(empty);
#define ROW(name) printf(#name " %ld\n", steps_of(name) - overhead)
    ROW(send);
    ROW(send_and_super);
    ROW(retain_release);
    ROW(returned_object);
    ROW(empty_pool);
    ROW(pool_of_one);
    ROW(alloc_dealloc);
    ROW(weak_load);
    ROW(synchronized);
}
