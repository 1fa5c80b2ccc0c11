// What every test program uses: checks, and a child process for what prints or stops.
#ifndef AUTUMN_TESTS_CHECK_H
#define AUTUMN_TESTS_CHECK_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define CHECK(...) ((__VA_ARGS__) ? (void)0 : check_failed(__FILE__, __LINE__, #__VA_ARGS__))
#define CHECK_TEXT(actual, expected) CHECK(strcmp(actual, expected) == 0)

__attribute__((noreturn)) static inline void check_failed(const char *file, int line,
                                                          const char *condition) {
    fprintf(stderr, "%s:%d: failed: %s\n", file, line, condition);
    _exit(1);
}

// Bulk work is divided by this. A checker is slow, and finds an error without many rounds.
#ifdef UNDER_CHECKER
enum { LIGHTENING = 16 };
#else
enum { LIGHTENING = 1 };
#endif

// `make stress` sets AUTUMN_STRESS, which selects the full size.
static inline long scaled(long quick, long full) {
    return getenv("AUTUMN_STRESS") ? full : (quick + LIGHTENING - 1) / LIGHTENING;
}

typedef struct {
    int status;
    char errors[4096];
} Outcome;

static inline Outcome run_in_child(void (*body)(void)) {
    Outcome outcome = {0, {0}};
    FILE *errors = tmpfile();
    CHECK(errors != NULL);
    pid_t child = fork();
    if (child == 0) {
        struct rlimit no_core = {0, 0};
        setrlimit(RLIMIT_CORE, &no_core);
        dup2(fileno(errors), STDERR_FILENO);
        body();
        _exit(0);
    }
    CHECK(waitpid(child, &outcome.status, 0) == child);
    CHECK(pread(fileno(errors), outcome.errors, sizeof outcome.errors - 1, 0) >= 0);
    fclose(errors);
    char *from_emulator = strstr(outcome.errors, "qemu: uncaught target signal");
    if (from_emulator) *from_emulator = '\0';
    return outcome;
}

static inline void check_one_message(const Outcome *outcome, const char *words) {
    fputs(outcome->errors, stderr);
    CHECK(strncmp(outcome->errors, "autumn: ", 8) == 0);
    CHECK(strstr(outcome->errors, words) != NULL);
    CHECK(strchr(outcome->errors, '\n') == outcome->errors + strlen(outcome->errors) - 1);
}

// The body must abort after one line from the runtime that holds `words`.
static inline void check_stops(void (*body)(void), const char *words) {
    Outcome outcome = run_in_child(body);
    check_one_message(&outcome, words);
    CHECK(WIFSIGNALED(outcome.status) && WTERMSIG(outcome.status) == SIGABRT);
}

// The body must finish after one line from the runtime that holds `words`.
static inline void check_warns(void (*body)(void), const char *words) {
    Outcome outcome = run_in_child(body);
    check_one_message(&outcome, words);
    CHECK(outcome.status == 0);
}

#endif
