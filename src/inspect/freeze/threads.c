#include "inspect/freeze/threads.h"

#include "inspect/graph.h"
#include "os/cpu.h"
#include "os/lock.h"
#include "os/system.h"

#include <dirent.h>
#include <elf.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/user.h>
#include <sys/wait.h>
#include <unistd.h>
#include <unwind.h>

enum { PATIENCE_MILLISECONDS = 10000, MOST_THREAD_IDS = 1 << 22 };

// Returns whether the thread is still running. A first thread that has ended stays listed.
static bool read_status(const Threads *threads, Thread *thread) {
    char path[32], status[128] = "";
    snprintf(path, sizeof path, "%d/stat", thread->id);
    int file = openat(threads->folder, path, O_RDONLY | O_CLOEXEC);
    if (file < 0) return errno != ENOENT && errno != ESRCH;
    ssize_t length = read(file, status, sizeof status - 1);
    bool is_unknown = length < 0 && errno != ESRCH;
    close(file);
    const char *name = strchr(status, '('), *end = strrchr(status, ')');
    if (length <= 0 || !name || !end) return is_unknown;
    snprintf(thread->name, sizeof thread->name, "%.*s", (int)(end - name - 1), name + 1);
    return end[2] != 'Z' && end[2] != 'X';
}

static void read_robust_list(Thread *thread) {
    size_t size;
    if (syscall(SYS_get_robust_list, thread->id, &thread->robust_list, &size) != 0)
        thread->robust_list = 0;
}

Thread *threads_add(Threads *threads, pid_t id) {
    if (!array_try_reserve(&threads->list, (threads->list.count + 1) * sizeof(Thread))) return NULL;
    Thread *thread = array_extend(&threads->list, 1, sizeof *thread);
    *thread = (Thread){.id = id};
    read_status(threads, thread);
    read_robust_list(thread);
    return thread;
}

typedef struct {
    const void *function;
    Thread *thread;
    bool is_next;
} Unwinding;

// The innermost frame stands in until the wanted one is found.
static _Unwind_Reason_Code note_frame(struct _Unwind_Context *frame, void *context) {
    static const int kept[] = CPU_CALLEE_SAVED;
    Unwinding *unwinding = context;
    Thread *thread = unwinding->thread;
    if (unwinding->is_next || !thread->stack_pointer) {
        thread->registers[0] = thread->stack_pointer = _Unwind_GetCFA(frame);
        for (size_t i = 0; i < COUNT_OF(kept); i++)
            thread->registers[1 + i] = _Unwind_GetGR(frame, kept[i]);
        thread->register_count = 1 + COUNT_OF(kept);
    }
    if (unwinding->is_next) return _URC_END_OF_STACK;
    unwinding->is_next = _Unwind_GetRegionStart(frame) == (uintptr_t)unwinding->function;
    return _URC_NO_REASON;
}

const char *threads_open(Threads *threads, const void *function) {
    *threads =
        (Threads){getpid(), open("/proc/self/task", O_RDONLY | O_DIRECTORY | O_CLOEXEC), {0}};
    if (threads->folder < 0) return "/proc/self/task cannot be opened";
    Thread *me = threads_add(threads, gettid());
    if (!me) return "out of memory";
    if (function) _Unwind_Backtrace(note_frame, &(Unwinding){function, me, false});
    return NULL;
}

void threads_close(Threads *threads) {
    if (threads->folder >= 0) close(threads->folder);
    array_free(&threads->list);
}

size_t threads_count(const Threads *threads) {
    struct stat status;
    return fstat(threads->folder, &status) == 0 && status.st_nlink > 2 ? status.st_nlink - 2
                                                                       : SIZE_MAX;
}

// A /proc of another namespace lists other numbers, and so not the asking thread's.
static bool add_unlisted(Threads *threads, uint64_t *is_listed) {
    pid_t asker = ((const Thread *)threads->list.items)->id;
    bool has_asker = false;
    _Alignas(struct dirent) char entries[1024];
    ssize_t size;
    FOR_EACH_ITEM(const Thread, thread, &threads->list) bit_set(is_listed, thread->id);
    lseek(threads->folder, 0, SEEK_SET);
    while ((size = syscall(SYS_getdents64, threads->folder, entries, sizeof entries)) > 0) {
        PROBE("freeze: has listed threads");
        for (const char *next = entries; next < entries + size;) {
            const struct dirent *entry = (const struct dirent *)next;
            next += entry->d_reclen;
            pid_t id = (pid_t)strtol(entry->d_name, NULL, 10);
            has_asker |= id == asker;
            if (id <= 0 || id >= MOST_THREAD_IDS || bit_is_set(is_listed, id) ||
                (syscall(SYS_tgkill, threads->process, id, 0) != 0 && errno == ESRCH))
                continue;
            if (!threads_add(threads, id)) return false;
            bit_set(is_listed, id);
        }
    }
    return size == 0 && has_asker;
}

bool threads_find_others(Threads *threads) {
    Array bits = {0};
    bool is_done = array_try_reserve(&bits, MOST_THREAD_IDS / 8) && bits.items &&
                   add_unlisted(threads, bits.items);
    array_free(&bits);
    return is_done;
}

static bool read_register_set(Thread *thread, uintptr_t set) {
    struct iovec room = {thread->registers + thread->register_count,
                         sizeof thread->registers - thread->register_count * sizeof(uintptr_t)};
    if (ptrace(PTRACE_GETREGSET, thread->id, set, &room) != 0) return false;
    thread->register_count += room.iov_len / sizeof(uintptr_t);
    return true;
}

// A copy of a struct may have its only pointer in a vector register.
static int read_registers(Thread *thread) {
    if (!read_register_set(thread, NT_PRSTATUS)) return errno;
    if (!read_register_set(thread, CPU_VECTOR_REGISTERS) && !read_register_set(thread, NT_PRFPREG))
        return errno;
    thread->stack_pointer =
        ((const struct user_regs_struct *)thread->registers)->CPU_STACK_POINTER - CPU_RED_ZONE;
    read_robust_list(thread);
    return 0;
}

// A few waits fail when their thread is stopped. One that has no time limit can start again unseen,
// if the kernel keeps its first argument apart from its result.
static void restart_wait(const Thread *thread) {
#ifdef __x86_64__
    enum { RESTART_UNLESS_HANDLED = 514 };
    struct user_regs_struct registers;
    memcpy(&registers, thread->registers, sizeof registers);
    unsigned long long call = registers.orig_rax;
    bool is_endless =
        ((call == SYS_epoll_wait || call == SYS_epoll_pwait) && (int)registers.r10 < 0) ||
        (call == SYS_rt_sigtimedwait && !registers.rdx) ||
        (call == SYS_semtimedop && !registers.r10) || call == SYS_semop;
    if (!is_endless || (long long)registers.rax != -EINTR) return;
    registers.rax = -RESTART_UNLESS_HANDLED;
    ptrace(PTRACE_SETREGS, thread->id, NULL, &registers);
#else
    (void)thread;
#endif
}

// Waiting without a limit would hang on a first thread that ends now, which is never reported.
static int wait_for_stop(const Threads *threads, Thread *thread, uint64_t deadline) {
    int status;
    pid_t found;
    for (unsigned attempt = 0; !(found = waitpid(thread->id, &status, __WALL | WNOHANG));
         back_off(attempt++)) {
        if (thread->id == threads->process && !read_status(threads, thread)) return ESRCH;
        if (system_milliseconds() > deadline) return ETIMEDOUT;
    }
    if (found < 0) return errno;
    if (!WIFSTOPPED(status)) return ESRCH;
    if (!(status >> 16)) thread->signal = WSTOPSIG(status);
    int error = read_registers(thread);
    if (!error) restart_wait(thread);
    return error;
}

static int ask_to_stop(const Threads *threads, Thread *thread) {
    thread->is_stopped = ptrace(PTRACE_SEIZE, thread->id, NULL, NULL) == 0;
    if (thread->is_stopped) return ptrace(PTRACE_INTERRUPT, thread->id, NULL, NULL), 0;
    int error = errno;
    return read_status(threads, thread) ? error : ESRCH;
}

// A thread that has ended keeps its entry, without its number. That may be used again.
static int unless_ended(Thread *thread, int error) {
    if (error == ESRCH) *thread = (Thread){0};
    return error == ESRCH ? 0 : error;
}

// A listing misses threads while others start or end, so this goes on until the kernel's count of
// them agrees. That includes a first thread that has ended.
int threads_stop_others(Threads *threads) {
    uint64_t deadline = system_milliseconds() + PATIENCE_MILLISECONDS;
    Thread first = {.id = threads->process};
    for (size_t done = 1, stopped = 1;; done = threads->list.count) {
        if (!threads_find_others(threads)) return ENOENT;
        Thread *list = threads->list.items, *end = list + threads->list.count;
        // Even after a failure, those that were asked must stop, or their signals could be lost.
        int error = 0;
        for (Thread *each = list + done; each < end && !error; each++)
            error = unless_ended(each, ask_to_stop(threads, each));
        for (Thread *each = list + done; each < end; each++) {
            if (!each->is_stopped) continue;
            int own_error = unless_ended(each, wait_for_stop(threads, each, deadline));
            error = error ? error : own_error;
            stopped += each->id != 0;
        }
        if (error) return error;
        size_t known = stopped + !read_status(threads, &first);
        if (known == threads_count(threads) || !SAFEGUARD("count the threads")) return 0;
        if (system_milliseconds() > deadline) return ETIMEDOUT;
        nap();
    }
}

// One that has not stopped yet is let go when the tracer ends.
void threads_resume_others(Threads *threads) {
    FOR_EACH_ITEM(Thread, thread, &threads->list)
        if (thread->is_stopped) ptrace(PTRACE_DETACH, thread->id, NULL, (uintptr_t)thread->signal);
    threads->list.count = 1;
}
