// One of clang's jobs, and the steps that put the barriers into the code that it generates.
#ifndef AUTUMN_TOOLS_JOB_H
#define AUTUMN_TOOLS_JOB_H

#include "common/arguments.h"

#include <stdbool.h>

// Whether the job is clang's compiler or assembler, which always say why they fail.
bool job_is_clang(const Arguments *job);

bool job_generates_code(const Arguments *job);

// NULL if the job has no -o.
const char *job_output(const Arguments *job);

bool job_reads(const Arguments *job, const char *path);

// The two halves of a job that generates code: up to optimised bitcode, and from there on.
Arguments job_until_bitcode(const Arguments *job, const char *bitcode);
Arguments job_from_bitcode(const Arguments *job, const char *bitcode);

#endif
