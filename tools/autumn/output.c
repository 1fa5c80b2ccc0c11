#include "autumn/output.h"

#include "autumn/progress.h"
#include "common/fail.h"
#include "common/text.h"
#include "inspect/format.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *given_path, *destination;
static char *volatile unfinished;

static void remove_unfinished(void) {
    if (unfinished) unlink(unfinished);
}

static void end_by_signal(int number) {
    remove_unfinished();
    signal(number, SIG_DFL);
    raise(number);
}

static bool ends_process(int number) {
    return number != SIGCHLD && number != SIGCONT && number != SIGURG && number != SIGWINCH &&
           number != SIGTSTP && number != SIGTTIN && number != SIGTTOU;
}

static void clean_up_at_any_end(void) {
    atexit(remove_unfinished);
    for (int number = 1; number < NSIG; number++)
        if (ends_process(number) && signal(number, end_by_signal) == SIG_IGN)
            signal(number, SIG_IGN);
    // A limit on the size of files then makes a write fail.
    signal(SIGXFSZ, SIG_IGN);
}

static _Noreturn void refuse(const char *cause) {
    progress_clear();
    fail("cannot write '%s': %s", given_path, cause);
}

static bool is_snapshot(const char *path) {
    char start[sizeof SNAPSHOT_MAGIC] = "";
    FILE *file = fopen(path, "re");
    if (!file) return false;
    bool is_long_enough = fread(start, strlen(SNAPSHOT_MAGIC), 1, file);
    fclose(file);
    return is_long_enough && text_equals(start, SNAPSHOT_MAGIC);
}

// Renaming would replace a link or a device itself.
static const char *place_of(const char *path, bool is_for_snapshot) {
    given_path = path;
    struct stat status;
    if (stat(path, &status) != 0) return path;
    if (!S_ISREG(status.st_mode)) refuse("it is not a regular file");
    if (!is_for_snapshot && is_snapshot(path)) refuse("it is a snapshot, which would be lost");
    const char *place = realpath(path, NULL);
    if (!place) refuse(strerror(errno));
    return place;
}

static const char *folder_of(const char *path) { return dirname(text_format("%s", path)); }

void output_require(const char *path, bool is_for_snapshot) {
    if (access(folder_of(place_of(path, is_for_snapshot)), W_OK | X_OK) != 0)
        refuse(strerror(errno));
}

static FILE *open_beside(const char *place) {
    destination = place;
    // No signal may come between making the file and noting its name.
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    clean_up_at_any_end();
    char *name = text_format("%s/.autumn-XXXXXX", folder_of(destination));
    int descriptor = mkostemp(name, O_CLOEXEC);
    if (descriptor < 0) refuse(strerror(errno));
    unfinished = name;
    sigprocmask(SIG_SETMASK, &before, NULL);
    return allocated(fdopen(descriptor, "w"));
}

FILE *output_open(const char *path) { return open_beside(place_of(path, false)); }
FILE *output_open_snapshot(const char *path) { return open_beside(place_of(path, true)); }

void output_check(FILE *file) {
    if (ferror_unlocked(file)) refuse(strerror(errno));
}

void output_finish(FILE *file) {
    output_check(file);
    if (fflush(file) != 0 || fsync(fileno(file)) != 0 || fclose(file) != 0 ||
        rename(unfinished, destination) != 0)
        refuse(strerror(errno));
    unfinished = NULL;
}
