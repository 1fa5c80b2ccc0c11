// What each fuzz target uses. A parser may refuse its input by `fatal` or `fail`.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

// libFuzzer keeps the input only if the program dies.
#define REQUIRE(condition)                                                                         \
    ((condition) ? (void)0 : (fputs("failed: " #condition "\n", stderr), abort()))

// Each target defines this. The input is followed by a NUL, and may hold others.
void fuzz(char *input, size_t size);

// Returns false if the input was refused.
bool attempt(void (*parse)(const void *input), const void *input);

// The path of a file in memory, which has these bytes until the next call.
const char *file_with(const char *bytes, size_t size);

// Runs `autumn leaks` or `autumn heap`, with what they write thrown away.
#define AUTUMN(...) attempt(run_command, (const char *[]){__VA_ARGS__, NULL})
void run_command(const void *words);
