#include "inspect/history/history_report.h"

#include "inspect/freeze/build_id.h"
#include "inspect/freeze/uncancelled.h"
#include "inspect/history/call_chains.h"
#include "os/c_library.h"
#include "os/system.h"

#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

void report_open(Report *report) {
    report->stream = open_memstream(&report->text, &report->size);
    if (!report->stream) fatal("out of memory: there is no room for a report");
}

// The loader's name for an image may be relative, or a link that is soon gone.
static const char *real_image_path(const void *address, char real[PATH_MAX]) {
    const char *path = system_image_path(address);
    return path && realpath(path, real) ? real : path;
}

// The address is within the call, as addr2line wants it.
static void print_frame(FILE *stream, const char *call) {
    ImagePlace place;
    char real[PATH_MAX];
    if (!system_find_image(call, &place)) return (void)fprintf(stream, "      at %p\n", call);
    BuildId build_id = image_build_id(&(LoadedImage){
        .bias = place.bias, .segments = place.segments, .segment_count = place.segment_count});
    fprintf(stream, "      at %s+0x%lx", real_image_path(call, real), (uintptr_t)call - place.bias);
    if (*build_id.digits) fprintf(stream, " (build id %s)", build_id.digits);
    fputc('\n', stream);
}

void report_frames(Report *report, const uintptr_t *return_addresses, size_t count) {
    for (size_t i = 0; i < count; i++)
        print_frame(report->stream, (const char *)return_addresses[i] - 1);
}

void report_chain(Report *report, const char *heading, uint32_t chain) {
    uintptr_t addresses[LONGEST_CHAIN];
    fprintf(report->stream, "  %s%s\n", heading, chain ? "" : " at an unknown place");
    report_frames(report, addresses, chain_read(chain, addresses));
}

static bool write_all(int file, const char *bytes, size_t size) {
    while (size) {
        ssize_t written = TEMP_FAILURE_RETRY(write(file, bytes, size));
        if (written <= 0) return false;
        bytes += written;
        size -= written;
    }
    return true;
}

// The program may reap the child itself, and then its status is not known here.
static bool run_symbols(int input, int output) {
    char library[PATH_MAX], command[PATH_MAX + sizeof "/../bin/autumn"];
    if (real_image_path((const void *)report_close, library) != library) return false;
    snprintf(command, sizeof command, "%s/../bin/autumn", dirname(library));
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child;
    int status = 0, error = posix_spawn(&child, command, &actions, NULL,
                                        (char *[]){"autumn", "symbols", NULL}, (char *[]){NULL});
    posix_spawn_file_actions_destroy(&actions);
    if (!error) TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
    return !error && !status;
}

static bool print_with_symbols(const Report *report, int input, int output) {
    struct stat facts;
    if (!write_all(input, report->text, report->size) || lseek(input, 0, SEEK_SET) != 0 ||
        !run_symbols(input, output) || fstat(output, &facts) != 0)
        return false;
    char *text = mmap(NULL, facts.st_size, PROT_READ, MAP_PRIVATE, output, 0);
    if (text == MAP_FAILED) return false;
    write_all(STDERR_FILENO, text, facts.st_size);
    munmap(text, facts.st_size);
    return true;
}

// If the program has closed a standard stream, one of the two files takes its number.
void report_close(Report *report) {
    KEEP_ERRNO;
    UNCANCELLED_FOR_SCOPE;
    fclose(report->stream);
    int input = memfd_create("autumn report", MFD_CLOEXEC);
    int output = memfd_create("autumn report", MFD_CLOEXEC);
    if (input < 0 || output < 0 || input == STDERR_FILENO || output == STDERR_FILENO ||
        !report->size || !print_with_symbols(report, input, output))
        write_all(STDERR_FILENO, report->text, report->size);
    if (input >= 0) close(input);
    if (output >= 0) close(output);
    free(report->text);
}
