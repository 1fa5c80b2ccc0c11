// The checks that exception_flow.m runs without a C++ library and exception_flow_cxx.mm with one.
#pragma once

#include "events.h"
#include "failures.h"

static void check_caught(void (*body)(void), Class expected, const char *events_before) {
    @try {
        body();
        CHECK(false);
    } @catch (Failure *caught) {
        CHECK([caught class] == expected && living_failures == 1 && events_were(events_before));
    }
    CHECK(living_failures == 0);
}

static void note_cleanup(int *unused) { note("cleanup"); }

static void pass_through_cleanups(void) {
    @try {
        __attribute__((cleanup(note_cleanup))) int guard;
        throw_new([Failure class]);
    } @finally {
        note("finally");
    }
}

static void rethrow_named(void) {
    @try {
        throw_new([Timeout class]);
    } @catch (Failure *caught) {
        note("catch");
        @throw;
    } @finally {
        note("finally");
    }
}

static void rethrow_unnamed(void) {
    @try {
        throw_new([Timeout class]);
    } @catch (...) {
        note("catch");
        @throw;
    }
}

static void replace_in_catch(void) {
    @try {
        throw_new([Failure class]);
    } @catch (id caught) {
        throw_new([Timeout class]);
    }
}

static void catch_another(void) {
    @try {
        throw_new([Timeout class]);
    } @catch (Timeout *inner) {
        CHECK(living_failures == 2);
        note("inner");
    }
}

static void nest_in_catch_and_finally(void) {
    @try {
        throw_new([Failure class]);
    } @catch (...) {
        catch_another();
        @throw;
    } @finally {
        catch_another();
    }
}

static void rethrow_and_catch_inside_catch(void) {
    @try {
        throw_new([Failure class]);
    } @catch (id outer) {
        @try {
            @throw;
        } @catch (id inner) {
            note(inner == outer ? "same" : "other");
        } @
        throw;
    }
}

static void check_exception_flow(void) {
    for (int round = 0; round < 2; round++) {
        check_caught(pass_through_cleanups, [Failure class], "cleanup finally");
        check_caught(rethrow_named, [Timeout class], "catch finally");
        check_caught(rethrow_unnamed, [Timeout class], "catch");
        check_caught(replace_in_catch, [Timeout class], "");
        check_caught(nest_in_catch_and_finally, [Failure class], "inner inner");
        check_caught(rethrow_and_catch_inside_catch, [Failure class], "same");
    }
}
