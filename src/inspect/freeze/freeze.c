#include "inspect/freeze/freeze.h"

#include "collector/collector.h"
#include "heap/shelves.h"
#include "inspect/freeze/uncancelled.h"
#include "inspect/graph.h"
#include "objects/counts.h"
#include "objects/side.h"
#include "os/c_library.h"
#include "os/checker.h"
#include "os/cpu.h"
#include "os/signals.h"
#include "os/system.h"
#include "runtime/traits.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STACK_SIZE = 256 << 10, MOST_CRASHES = 3, MOST_BUSY_COPIES = 500 };

typedef enum { CRASHED, FAILED, BUSY, DONE } Ending;

// It is shared with the copy.
typedef struct {
    Ending ending;
    pid_t copy;
    int error; // Of stopping the threads.
    char fault[160];
} Outcome;

typedef struct {
    Freeze freeze;
    FrozenJob *job;
    Outcome *outcome;
} Run;

static Outcome *own_outcome; // In a copy.
static _Thread_local char last_fault[sizeof own_outcome->fault];

void freeze_fail(const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(own_outcome->fault, sizeof own_outcome->fault, format, values);
    va_end(values);
    own_outcome->ending = FAILED;
    _exit(0);
}

void freeze_write(int file, uint64_t offset, const void *bytes, size_t size) {
    for (ssize_t done = 0; size; offset += done, bytes = (const char *)bytes + done, size -= done)
        if ((done = pwrite(file, bytes, size, (off_t)offset)) <= 0)
            freeze_fail("%s", plain_error_text(errno));
}

void graph_out_of_memory(size_t size) {
    freeze_fail("out of memory: the heap graph needs %zu bytes more", size);
}

static bool runtime_is_quiet(void) {
    bool is_quiet = !load_relaxed(&runtime_lock.held) && !load_relaxed(&spill_lock.held);
    for (size_t i = 0; i < STRIPE_COUNT; i++)
        is_quiet &= !load_relaxed(&side_table_locks.stripe[i].lock.held);
    return is_quiet && shelves_are_quiet() && (!collector_is_on() || collector_locks_are_free());
}

// The program's sockets and file locks must end when it closes them.
static void close_all_but(int file) {
    if (file) syscall(SYS_close_range, 0, file - 1, 0);
    syscall(SYS_close_range, file + 1, ~0U, 0);
}

// Every signal is blocked, so a fault ends the copy without the program's handlers.
static int be_copy(void *context) {
    const Run *run = context;
    own_outcome = run->outcome;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    close_all_but(run->freeze.file);
    if (!runtime_is_quiet()) {
        own_outcome->ending = BUSY;
        _exit(0);
    }
    if (ftruncate(run->freeze.file, 0) != 0) freeze_fail("the file cannot be written");
    run->job(&run->freeze);
    own_outcome->ending = DONE;
    _exit(0);
}

// With no signal at its end, a child is hidden from the program's handlers and its calls of wait.
static pid_t start_child(int (*body)(void *), Run *run, size_t stack, int flags) {
    char *top = (char *)run->freeze.stacks.items + (stack + 1) * STACK_SIZE;
    return clone(body, top, flags | CLONE_UNTRACED, run);
}

// Returns -1 if a sandbox forbids it.
static int wait_for_child(pid_t child) {
    int status = -1;
    while (waitpid(child, &status, __WALL) < 0 && errno == EINTR) continue;
    return status;
}

// No thread can trace its own process, so this runs in another that shares its memory.
static int be_stopper(void *context) {
    Run *run = context;
    run->outcome->error = threads_stop_others(&run->freeze.threads);
    if (!run->outcome->error && unshare(CLONE_FILES) == 0) close_all_but(run->freeze.file);
    if (!run->outcome->error) run->outcome->copy = start_child(be_copy, run, 0, CLONE_PARENT);
    if (run->outcome->copy < 0) run->outcome->error = errno;
    threads_resume_others(&run->freeze.threads);
    return 0;
}

static void copy_with_threads_stopped(Run *run) {
    run->outcome->error = ECHILD;
    pid_t stopper = start_child(be_stopper, run, 1, CLONE_VM | CLONE_VFORK | CLONE_FILES);
    stopper < 0 ? (void)(run->outcome->error = errno) : (void)wait_for_child(stopper);
}

// Under Yama a process must name who may trace it. Naming itself lets in its descendants.
static void copy_among_threads(Run *run) {
    copy_with_threads_stopped(run);
    if (run->outcome->error != EPERM || prctl(PR_SET_PTRACER, getpid()) != 0) return;
    copy_with_threads_stopped(run);
    prctl(PR_SET_PTRACER, 0);
}

static const char *fault_with(const char *what, const char *cause) {
    snprintf(last_fault, sizeof last_fault, "%s: %s", what, cause);
    return last_fault;
}

static const char *start_copy(Run *run, bool may_have_others) {
    Threads *threads = &run->freeze.threads;
    *run->outcome = (Outcome){0};
    run->freeze.lacks_registers = false;
    if (may_have_others) threads->list.count = 1;
    if (may_have_others && threads_count(threads) > 1) {
        copy_among_threads(run);
        if (run->outcome->copy > 0) return NULL;
        if (run->freeze.must_be_certain)
            return fault_with("ptrace cannot stop the other threads",
                              strerror(run->outcome->error));
        threads_find_others(threads);
        run->freeze.lacks_registers = true;
    }
    run->outcome->copy = start_child(be_copy, run, 0, 0);
    return run->outcome->copy > 0 ? NULL : fault_with("cannot copy the process", strerror(errno));
}

static const char HOLDS_A_LOCK[] = "a stopped thread holds a lock of the runtime's";

// A thread that was stopped in the middle of a change may make a job crash, or keep it out.
static const char *run_until_done(Run *run, bool others_run) {
    for (unsigned crashes = 0, busy_copies = 0;; nap()) {
        const char *fault = start_copy(run, others_run);
        if (fault) return fault;
        int status = wait_for_child(run->outcome->copy);
        Ending ending = run->outcome->ending;
        if (ending == DONE) return NULL;
        if (ending == FAILED) return memcpy(last_fault, run->outcome->fault, sizeof last_fault);
        if (ending == CRASHED && status < 0)
            return fault_with("cannot wait for the copy of the process", strerror(errno));
        if (ending == BUSY && (!others_run || ++busy_copies == MOST_BUSY_COPIES))
            return HOLDS_A_LOCK;
        if (ending == CRASHED && (WTERMSIG(status) == SIGKILL || ++crashes == MOST_CRASHES))
            return fault_with(WTERMSIG(status) == SIGKILL ? "the copy of the process was ended"
                                                          : "the heap seems to be corrupt",
                              strsignal(WTERMSIG(status)));
    }
}

static int add_image(struct dl_phdr_info *image, size_t size, void *list) {
    (void)size;
    Array *images = list;
    if (!array_try_reserve(images, (images->count + 1) * sizeof(LoadedImage))) return 1;
    ARRAY_ADD(images, LoadedImage, image->dlpi_addr, loaded_image_path(image), image->dlpi_phdr,
              image->dlpi_phnum, (uintptr_t)image->dlpi_tls_data);
    return 0;
}

static const char *open_run(Run *run) {
    if (has_checker()) return checker_refusal();
    const char *fault = threads_open(&run->freeze.threads, run->freeze.function);
    if (fault) return fault;
    run->freeze.own_record = (uintptr_t)pthread_self();
    void *shared =
        mmap(NULL, sizeof(Outcome), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared != MAP_FAILED) run->outcome = shared;
    bool has_memory = run->outcome &&
                      array_try_reserve(&run->freeze.stacks, (size_t)2 * STACK_SIZE) &&
                      !dl_iterate_phdr(add_image, &run->freeze.images);
    return has_memory ? NULL : "out of memory";
}

static void close_run(Run *run) {
    threads_close(&run->freeze.threads);
    array_free(&run->freeze.images);
    array_free(&run->freeze.stacks);
    if (run->outcome) munmap(run->outcome, sizeof *run->outcome);
}

// A thread that waits for its stopper cannot be stopped by another's.
static Mutex one_at_a_time;

static void reset_after_fork(void) { one_at_a_time = (Mutex){0}; }

AT_START(LAYER_INSPECT) void prepare_freezing_for_fork(void) {
    pthread_atfork(NULL, NULL, reset_after_fork);
}

const char *freeze_and_run(Freeze request, FrozenJob *job) {
    KEEP_ERRNO;
    UNCANCELLED_FOR_SCOPE;
    traits_refresh();
    BLOCK_SIGNALS_FOR_SCOPE; // A child inherits the mask, and a handler may want the mutex.
    mutex_lock(&one_at_a_time);
    AT_SCOPE_END(close_run) Run run = {request, job, NULL};
    const char *fault = open_run(&run);
    if (!fault) fault = run_until_done(&run, true);
    mutex_unlock(&one_at_a_time);
    return fault;
}

static const char *map_items(int file, Array *items, size_t item_size) {
    struct stat status;
    if (fstat(file, &status) != 0) return strerror(errno);
    size_t size = status.st_size;
    void *start =
        size ? mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_POPULATE, file, 0) : NULL;
    if (start == MAP_FAILED) return strerror(errno);
    *items = (Array){start, size / item_size, size};
    return NULL;
}

const char *freeze_for_array(Freeze request, FrozenJob *job, Array *items, size_t item_size) {
    request.file = memfd_create("autumn", MFD_CLOEXEC);
    if (request.file < 0) return strerror(errno);
    const char *fault = freeze_and_run(request, job);
    if (!fault) fault = map_items(request.file, items, item_size);
    close(request.file);
    return fault;
}

const char *freeze_stopped_and_run(Freeze request, FrozenJob *job, const StoppedThread *threads,
                                   size_t count) {
    KEEP_ERRNO;
    if (!runtime_is_quiet()) return HOLDS_A_LOCK;
    AT_SCOPE_END(close_run) Run run = {request, job, NULL};
    const char *fault = open_run(&run);
    for (const StoppedThread *given = threads; !fault && given < threads + count; given++) {
        Thread *thread = given->id == (uint64_t)gettid()
                             ? run.freeze.threads.list.items
                             : threads_add(&run.freeze.threads, (pid_t)given->id);
        if (!thread) return "out of memory";
        thread->stack_pointer = given->stack_pointer - CPU_RED_ZONE;
        thread->register_count = COUNT_OF(given->registers);
        memcpy(thread->registers, given->registers, sizeof given->registers);
    }
    BLOCK_SIGNALS_FOR_SCOPE;
    return fault ? fault : run_until_done(&run, false);
}
