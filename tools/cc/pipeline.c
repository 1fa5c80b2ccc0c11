#include "cc/pipeline.h"

#include "cc/job.h"
#include "cc/plan.h"
#include "cc/response_file.h"
#include "common/child.h"
#include "common/fail.h"
#include "common/scratch.h"
#include "common/text.h"
#include "common/tree.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

// Half of what the kernel always allows, which leaves the rest for the environment.
enum { LONGEST_COMMAND = 64 * 1024 };

typedef struct {
    const Request *request;
    const char *folder;
    Arguments missing_files; // the outputs of the jobs that failed or could not run
} Pipeline;

static Arguments shortened(const Arguments *command) {
    size_t size = 0;
    for (size_t index = 0; index < command->count; index++)
        size += strlen(command->items[index]) + 1 + sizeof(char *);
    return size > LONGEST_COMMAND ? response_file_wrap(command) : *command;
}

// Returns a wait status. An interruption counts even if it came too late to end the child.
static int run(const Pipeline *pipeline, const Arguments *command, const char *log) {
    Arguments short_command = shortened(command);
    int status = child_run(&short_command, pipeline->folder, log);
    int interruption = child_interruption();
    if (interruption) return W_EXITCODE(0, interruption);
    if (WIFSIGNALED(status) && WTERMSIG(status) != SIGPIPE)
        complain("'%s' was ended by a signal: %s", command->items[0], strsignal(WTERMSIG(status)));
    return status;
}

static _Noreturn void end(int status) {
    scratch_remove();
    child_imitate_end(status);
}

static Arguments with_option(const Arguments *command, const char *option) {
    Arguments longer = {0};
    arguments_append(&longer, command->items);
    ARGUMENTS_ADD(&longer, option);
    return longer;
}

static Plan ask_for_plan(const Pipeline *pipeline, const Arguments *command) {
    const Request *request = pipeline->request;
    const char *log = text_format("%s/plan", pipeline->folder);
    Arguments question = with_option(command, "-###");
    int status = run(pipeline, &question, log);
    if (WIFSIGNALED(status)) end(status);
    Plan plan = plan_read(log, request->shows_jobs);
    if (status == 0 && request->writes_database && !request->is_dry_run) {
        // It is clang's driver that writes for -MJ, and under -### it does not.
        question = with_option(command, "-fdriver-only");
        status = run(pipeline, &question, log);
        if (status != 0) plan = plan_read(log, request->shows_jobs);
    }
    if (status == 0) return plan;
    fputs(plan.messages, stderr);
    end(status);
}

static int run_step(const Pipeline *pipeline, const Arguments *step) {
    if (pipeline->request->shows_jobs) plan_print_job(step);
    return pipeline->request->is_dry_run ? 0 : run(pipeline, step, NULL);
}

static int run_with_barriers(const Pipeline *pipeline, const Arguments *job) {
    const char *before = text_format("%s/optimised.bc", pipeline->folder);
    const char *after = text_format("%s/collected.bc", pipeline->folder);
    Arguments stage = {0};
    ARGUMENTS_ADD(&stage, tree_path("lib/autumn/autumn-barriers"));
    if (pipeline->request->is_dual) ARGUMENTS_ADD(&stage, "--dual");
    if (pipeline->request->inlining == INLINE_NONE) ARGUMENTS_ADD(&stage, "--inline=none");
    arguments_append(&stage, pipeline->request->for_stage.items);
    ARGUMENTS_ADD(&stage, before, after);

    Arguments steps[] = {job_until_bitcode(job, before), stage, job_from_bitcode(job, after)};
    int status = 0;
    for (size_t index = 0; status == 0 && index < sizeof steps / sizeof *steps; index++)
        status = run_step(pipeline, &steps[index]);
    return status;
}

static int run_job(const Pipeline *pipeline, const Arguments *job) {
    if (job_generates_code(job)) return run_with_barriers(pipeline, job);
    int status = run_step(pipeline, job);
    if (status != 0 && WIFEXITED(status) && !job_is_clang(job))
        complain("'%s' failed with exit status %d; -v shows its arguments", job->items[0],
                 WEXITSTATUS(status));
    return status;
}

static bool lacks_input(const Pipeline *pipeline, const Arguments *job) {
    for (size_t index = 0; index < pipeline->missing_files.count; index++)
        if (job_reads(job, pipeline->missing_files.items[index])) return true;
    return false;
}

// As clang does, this spares devices and files that the job could not have written.
static void remove_output(const char *path) {
    struct stat status;
    if (!text_equals(path, "-") && stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
        access(path, W_OK) == 0)
        unlink(path);
}

// A failure stops only the jobs that depend on it. Returns the wait status of the first.
static int run_jobs(Pipeline *pipeline, const Plan *plan) {
    int first_failure = 0;
    for (size_t index = 0; index < plan->job_count; index++) {
        const Arguments *job = &plan->jobs[index];
        const char *output = job_output(job);
        if (!lacks_input(pipeline, job)) {
            int status = run_job(pipeline, job);
            if (status == 0) continue;
            if (output) remove_output(output);
            if (WIFSIGNALED(status)) return status;
            if (first_failure == 0) first_failure = status;
        }
        ARGUMENTS_ADD(&pipeline->missing_files, output);
    }
    return first_failure;
}

static bool generates_code(const Plan *plan) {
    for (size_t index = 0; index < plan->job_count; index++)
        if (job_generates_code(&plan->jobs[index])) return true;
    return false;
}

void pipeline_run(const Arguments *command, const Request *request) {
    // Whole lines, so that parallel compilers do not interleave them.
    setvbuf(stderr, NULL, _IOLBF, 0);
    child_hold_signals();
    Pipeline pipeline = {.request = request, .folder = scratch_create()};
    Plan plan = ask_for_plan(&pipeline, command);
    if (!generates_code(&plan)) {
        scratch_remove();
        child_release_signals();
        return;
    }
    fputs(plan.messages, stderr);
    if (request->working_folder && chdir(request->working_folder) != 0)
        fail("cannot work in '%s': %s", request->working_folder, strerror(errno));
    end(run_jobs(&pipeline, &plan));
}
