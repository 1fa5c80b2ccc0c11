#include "cc/job.h"

#include "common/fail.h"
#include "common/text.h"

// A compiler's job ends with -o OUTPUT -x LANGUAGE INPUT.
enum { TAIL_LENGTH = 5 };

// The second half must not repeat these reports, or replace them with empty ones.
// clang-format off
static const char *const REPORTS_WITH_VALUE[] = {
    "-dependency-file", "-dependency-dot", "-header-include-file", "-serialize-diagnostic-file",
    "-opt-record-file", NULL};
// clang-format on

static bool is_report(const char *option) {
    return text_equals(option, "-v") || text_after(option, "-ftime-trace=");
}

static bool has_mode(const Arguments *job, const char *mode) {
    return job->count > 1 && text_equals(job->items[1], mode);
}

bool job_is_clang(const Arguments *job) { return has_mode(job, "-cc1") || has_mode(job, "-cc1as"); }

// Where the job asks for machine code, or 0. The user's words all come after the file's name.
static size_t find_action(const Arguments *job) {
    if (!has_mode(job, "-cc1")) return 0;
    for (size_t index = 2; index < job->count; index++) {
        const char *item = job->items[index];
        if (text_equals(item, "-main-file-name")) break;
        if (text_equals(item, "-emit-obj") || text_equals(item, "-S")) return index;
    }
    return 0;
}

bool job_generates_code(const Arguments *job) { return find_action(job) != 0; }

const char *job_output(const Arguments *job) {
    for (size_t index = job->count - 1; index > 1; index--)
        if (text_equals(job->items[index - 1], "-o")) return job->items[index];
    return NULL;
}

bool job_reads(const Arguments *job, const char *path) {
    for (size_t index = 1; index < job->count; index++)
        if (text_equals(job->items[index], path) && !text_equals(job->items[index - 1], "-o"))
            return true;
    return false;
}

static size_t find_tail(const Arguments *job) {
    size_t tail = job->count - TAIL_LENGTH;
    if (job->count < TAIL_LENGTH || !text_equals(job->items[tail], "-o") ||
        !text_equals(job->items[tail + 2], "-x"))
        fail("cannot find the input and the output of a job of '%s'", job->items[0]);
    return tail;
}

Arguments job_until_bitcode(const Arguments *job, const char *bitcode) {
    Arguments half = {0};
    arguments_append(&half, job->items);
    half.items[find_action(job)] = "-emit-llvm-bc";
    half.items[find_tail(job) + 1] = bitcode;
    return half;
}

Arguments job_from_bitcode(const Arguments *job, const char *bitcode) {
    Arguments half = {0};
    size_t tail = find_tail(job);
    for (size_t index = 0; index < tail; index++) {
        const char *item = job->items[index];
        if (text_is_one_of(item, REPORTS_WITH_VALUE)) {
            index++;
        } else if (!is_report(item)) {
            ARGUMENTS_ADD(&half, item);
        }
    }
    // The passes would move barriers, and instrument for sanitizers and coverage once more.
    ARGUMENTS_ADD(&half, "-disable-llvm-passes", "-o", job->items[tail + 1], "-x", "ir", bitcode);
    return half;
}
