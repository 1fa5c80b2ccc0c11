#include "cc/plan.h"

#include "common/fail.h"
#include "common/text.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A job is a line of words, each with this before it and a quote after it.
static const char WORD_START[] = " \"";
static const char ESCAPED[] = "\"\\$";

// clang-format off
static const char *const BANNER_STARTS[] = {
    "Target: ", "Thread model: ", "InstalledDir: ", "Build config: ", "Configuration file: ",
    "System configuration file directory: ", "User configuration file directory: ", NULL};
// clang-format on

static char *next_line(char *line) {
    char *end = strchrnul(line, '\n');
    return *end ? end + 1 : end;
}

static bool is_banner(char *line) {
    for (const char *const *start = BANNER_STARTS; *start; start++)
        if (text_after(line, *start)) return true;
    // Each vendor words the version in its own way.
    return text_after(next_line(line), BANNER_STARTS[0]);
}

// Unquotes in place, and returns the line after the job. A word may have line breaks in it.
static char *read_job(Arguments *job, char *from) {
    while (text_after(from, WORD_START)) {
        from += strlen(WORD_START);
        char *to = from;
        ARGUMENTS_ADD(job, to);
        for (; *from != '"'; from++) {
            if (*from == '\\') from++;
            if (!*from) fail("clang's list of jobs ends in the middle of a word");
            *to++ = *from;
        }
        from++;
        *to = '\0';
    }
    return next_line(from);
}

Plan plan_read(const char *path, bool keeps_banner) {
    char *line = text_read_file(path);
    if (!line) fail("cannot read '%s': %s", path, strerror(errno));
    char *end_of_messages = allocated(calloc(strlen(line) + 1, 1));
    Plan plan = {.messages = end_of_messages};
    while (*line) {
        if (text_after(line, WORD_START)) {
            plan.jobs = allocated(reallocarray(plan.jobs, plan.job_count + 1, sizeof(Arguments)));
            Arguments job = {0};
            line = read_job(&job, line);
            plan.jobs[plan.job_count++] = job;
            continue;
        }
        char *next = next_line(line);
        if (!text_after(line, " (in-process)\n") && (keeps_banner || !is_banner(line)))
            end_of_messages = mempcpy(end_of_messages, line, (size_t)(next - line));
        line = next;
    }
    return plan;
}

void plan_print_job(const Arguments *job) {
    for (size_t index = 0; index < job->count; index++) {
        fputs(WORD_START, stderr);
        for (const char *letter = job->items[index]; *letter; letter++) {
            if (strchr(ESCAPED, *letter)) fputc('\\', stderr);
            fputc(*letter, stderr);
        }
        fputc('"', stderr);
    }
    fputc('\n', stderr);
}
