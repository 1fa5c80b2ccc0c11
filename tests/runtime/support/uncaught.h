// The checks that exception_uncaught.m runs without a C++ library and its twin with one.
#pragma once

#include "events.h"
#include "failures.h"
#include <objc/hooks.h>
#include <objc/objc-exception.h>

enum { HANDLED = 42 };
static const char *events_before_handler;

static void throw_plainly(void) { objc_exception_throw([Timeout new]); }

static void throw_through_finally(void) {
    @try {
        throw_new([Timeout class]);
    } @finally {
        note("finally");
    }
}

static void leave(id exception) {
    CHECK([exception class] == [Timeout class] && events_were(events_before_handler));
    _exit(HANDLED);
}

static void ignore(id exception) {}

static void check_handled(void (*body)(void), const char *expected_events) {
    events_before_handler = expected_events;
    Outcome outcome = run_in_child(body);
    fputs(outcome.errors, stderr);
    CHECK(WIFEXITED(outcome.status) && WEXITSTATUS(outcome.status) == HANDLED);
}

static void check_uncaught(void) {
    check_stops(throw_plainly, "uncaught exception of class Timeout");
    check_stops(throw_through_finally, "uncaught exception of class Timeout");

    _objc_unexpected_exception = leave;
    check_handled(throw_plainly, "");
    _objc_unexpected_exception = NULL;

    CHECK(objc_setUncaughtExceptionHandler(leave) == NULL);
    check_handled(throw_plainly, "");
    check_handled(throw_through_finally, "finally");

    CHECK(objc_setUncaughtExceptionHandler(ignore) == leave);
    check_stops(throw_plainly, "uncaught exception of class Timeout");
}
