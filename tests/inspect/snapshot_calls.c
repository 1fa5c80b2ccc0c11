// What a program sees of autumn_snapshot: a private file or a clear message, and nothing else.
#include "check.h"
#include "threading.h"

#include <autumn/inspect.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <signal.h>
#include <stddef.h>
#include <sys/epoll.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include "inspect/format.h"

static int entries_in(const char *path) {
    DIR *folder = opendir(path);
    int count = -2;
    while (readdir(folder)) count++;
    closedir(folder);
    return count;
}

#ifdef __GLIBC__
enum { USUAL_FLAGS = 0 };
#else
enum { USUAL_FLAGS = SNAPSHOT_LACKS_MALLOC };
#endif

// Those that differ from the usual ones.
static uint32_t flags_of(const char *path) {
    SnapshotHeader header;
    FILE *file = fopen(path, "rb");
    CHECK(file && fread(&header, sizeof header, 1, file) == 1 && fclose(file) == 0);
    CHECK(memcmp(header.magic, SNAPSHOT_MAGIC, 8) == 0 && header.version == SNAPSHOT_VERSION);
    return header.flags ^ USUAL_FLAGS;
}

static void check_nothing_is_installed(void) {
    struct sigaction action;
    for (int number = 1; number <= SIGRTMAX; number++)
        CHECK(sigaction(number, NULL, &action) != 0 || action.sa_handler == SIG_DFL ||
              action.sa_handler == SIG_IGN);
    CHECK(entries_in("/proc/self/task") == 1);
}

static void must_not_run(void) { CHECK(false); }

#ifdef __x86_64__
enum { RESTARTS_WAITS = true };
#else
enum { RESTARTS_WAITS = false };
#endif

static int wake[2];

static void *sleep_undisturbed(void *unused) {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, NULL);
    CHECK(poll(&(struct pollfd){wake[0], POLLIN, 0}, 1, 100000) == 1);
    return unused;
}

static void *wait_undisturbed(void *unused) {
    struct epoll_event event = {EPOLLIN};
    int queue = epoll_create1(0);
    CHECK(epoll_ctl(queue, EPOLL_CTL_ADD, wake[0], &event) == 0);
    int ready;
    while ((ready = epoll_wait(queue, &event, 1, -1)) < 0 && !RESTARTS_WAITS) continue;
    CHECK(ready == 1 && close(queue) == 0);
    return unused;
}

// A lock ends with the last descriptor of its file, in any process.
static void *lock_and_close(void *unused) {
    while (poll(&(struct pollfd){wake[0], POLLIN, 0}, 1, 0) == 0) {
        int folder = open(".", O_RDONLY);
        CHECK(flock(folder, LOCK_EX | LOCK_NB) == 0 && close(folder) == 0);
    }
    return unused;
}

static void leaves_no_trace(void) {
    sigset_t children;
    sigemptyset(&children);
    sigaddset(&children, SIGCHLD);
    sigprocmask(SIG_BLOCK, &children, NULL);
    pthread_atfork(must_not_run, must_not_run, must_not_run);
    CHECK(pipe(wake) == 0);
    int files = entries_in("/proc/self/fd");
    pthread_t threads[] = {start_thread(sleep_undisturbed, NULL),
                           start_thread(wait_undisturbed, NULL),
                           start_thread(lock_and_close, NULL)};
    for (int i = 0; i < 10; i++) {
        errno = EDOM;
        CHECK(autumn_snapshot("heap", 0) && errno == EDOM && flags_of("heap") == 0);
    }
    CHECK(write(wake[1], "", 1) == 1);
    for (int i = 0; i < 3; i++) join_thread(threads[i]);
    CHECK(sigpending(&children) == 0 && !sigismember(&children, SIGCHLD));
    CHECK(waitpid(-1, NULL, __WALL | WNOHANG) < 0 && entries_in("/proc/self/fd") == files);
}

static void *take_snapshot(void *unused) {
    CHECK(autumn_snapshot("heap", 0) && flags_of("heap") == 0);
    return unused;
}

__attribute__((unused)) static void *take_snapshot_last(void *first) {
    join_thread((pthread_t)first);
    take_snapshot(NULL);
    _exit(0);
}

static void from_other_threads(void) {
    pthread_attr_t small;
    pthread_t threads[4];
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, PTHREAD_STACK_MIN + (16 << 10));
    for (int i = 0; i < 4; i++)
        CHECK(pthread_create(&threads[i], &small, take_snapshot, NULL) == 0);
    for (int i = 0; i < 4; i++) join_thread(threads[i]);
#ifdef __GLIBC__ // In a child of fork, musl 1.2.3 never sees the first thread end.
    start_thread(take_snapshot_last, (void *)pthread_self());
    pthread_exit(NULL);
#endif
}

static void without_ptrace(void) {
    struct sock_filter filter[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_ptrace, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
    CHECK(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && pipe(wake) == 0);
    CHECK(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){4, filter}) == 0);
    take_snapshot(NULL);
    start_thread(sleep_undisturbed, NULL);
    CHECK(autumn_snapshot("heap", 0) && flags_of("heap") == SNAPSHOT_LACKS_REGISTERS);
    CHECK(autumn_collect_cycles() == 0);
}

static void to_missing_folder(void) { CHECK(!autumn_snapshot("missing/heap", 0)); }

static void to_folder(void) { CHECK(!autumn_snapshot(".", 0)); }

static void to_null(void) { CHECK(!autumn_snapshot(NULL, 0)); }

static void with_unknown_option(void) { CHECK(!autumn_snapshot("heap", 6)); }

static void past_size_limit(void) {
    CHECK(autumn_snapshot("heap", AUTUMN_SNAPSHOT_STRINGS));
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){512, 512});
    CHECK(!autumn_snapshot("heap", 0) && flags_of("heap") == SNAPSHOT_HAS_STRINGS);
}

static void check_passes(void (*body)(void)) {
    Outcome outcome = run_in_child(body);
    fputs(outcome.errors, stderr);
    CHECK(outcome.status == 0 && !outcome.errors[0]);
}

int main(void) {
    char folder[] = "/tmp/snapshot calls é-XXXXXX";
    struct stat status;
    CHECK(mkdtemp(folder) && chdir(folder) == 0);
    umask(0);
    CHECK(autumn_snapshot("heap", 0) && stat("heap", &status) == 0 &&
          (status.st_mode & 0777) == 0600);
    check_nothing_is_installed();
    check_passes(leaves_no_trace);
    check_passes(from_other_threads);
    check_warns(without_ptrace, "cannot collect cycles: ptrace cannot stop the other threads");
    check_warns(to_missing_folder, "'missing/heap': No such file");
    check_warns(to_folder, "something other than a file");
    check_warns(to_null, "no path");
    check_warns(with_unknown_option, "unknown options");
    check_warns(past_size_limit, "File too large");
    CHECK(entries_in(".") == 1 && unlink("heap") == 0 && rmdir(folder) == 0);
}
