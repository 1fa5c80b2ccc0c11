// Running a job in a frozen copy of the process: a child that is made while the other threads are
// stopped, and in which nothing else runs. The program goes on meanwhile, and a job can neither
// change it nor crash it.
//
// No fork handler runs, and the C library's locks may be held for good. So a job must not call
// malloc, send a message, or use stdio's streams. The runtime's locks are all open.
#pragma once

#include "inspect/freeze/threads.h"

#include <link.h>

typedef struct {
    uintptr_t bias;
    const char *path; // Empty for the program.
    const ElfW(Phdr) * segments;
    size_t segment_count;
    uintptr_t thread_locals; // The asking thread's.
} LoadedImage;

typedef struct {
    const void *function; // The asking thread's roots start at the caller of this.
    int file;             // The only one that the job can use.
    unsigned options;     // For the job.
    bool must_be_certain; // No pointer may be missed, so it fails if registers are unknown.

    // Filled in for the job.
    Threads threads;
    Array images; // Of LoadedImage.
    bool lacks_registers;
    uintptr_t own_record; // The C library's, of the asking thread.
    Array stacks;
} Freeze;

typedef void FrozenJob(const Freeze *freeze);

// Returns NULL, or what went wrong. That text lasts until the thread's next call.
const char *freeze_and_run(Freeze request, FrozenJob *job);
// The same with a file of its own, which the job fills with items. They come back in an array that
// was empty, and stays so after a failure. It cannot grow.
const char *freeze_for_array(Freeze request, FrozenJob *job, Array *items, size_t item_size);

// What a debugger knows of a thread that it has stopped.
typedef struct {
    uint64_t id, stack_pointer, registers[32];
} StoppedThread;

// The same, when no other thread runs, and any of them may have stopped anywhere.
const char *freeze_stopped_and_run(Freeze request, FrozenJob *job, const StoppedThread *threads,
                                   size_t count);

// For a job. The first writes it all or fails, and the second ends the job.
void freeze_write(int file, uint64_t offset, const void *bytes, size_t size);
__attribute__((format(printf, 1, 2))) _Noreturn void freeze_fail(const char *format, ...);
