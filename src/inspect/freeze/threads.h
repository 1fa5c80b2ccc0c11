// The threads of this process, and stopping them to read their registers. Nothing here calls
// malloc.
//
// They are stopped with ptrace, as a debugger would: a signal could be masked, and would cut the
// program's sleeps short.
#pragma once

#include "inspect/freeze/array.h"

#include <sys/types.h>

typedef struct {
    pid_t id;
    bool is_stopped;
    int signal; // The one that stopping intercepted.
    char name[16];
    uintptr_t stack_pointer; // Zero if the registers are unknown.
    // What the thread has told the kernel of its robust mutexes. That lies in the C library's
    // record of it, and so locates the record. Zero if it is unknown.
    uintptr_t robust_list;
    size_t register_count;
    uintptr_t registers[512];
} Thread;

typedef struct {
    pid_t process;
    int folder; // /proc/self/task
    Array list; // Of Thread. The first is the one that asks.
} Threads;

// Lists the calling thread, as it stood in the caller of `function`. The rest is dead, and is left
// out so that its stale words hide nothing. Returns NULL, or what went wrong.
const char *threads_open(Threads *threads, const void *function);
void threads_close(Threads *threads);

// NULL if there is no memory.
Thread *threads_add(Threads *threads, pid_t id);
// At this instant. SIZE_MAX if it is unknown.
size_t threads_count(const Threads *threads);
// Adds those that are new, or fails. It may miss some while any starts or ends.
bool threads_find_others(Threads *threads);

// These are for another process that shares this one's memory. Whatever the first returns, the
// second must follow, which takes the others off the list. The first gives zero if they have all
// stopped, and otherwise an error number.
int threads_stop_others(Threads *threads);
void threads_resume_others(Threads *threads);
