// What only the checked library has: assertions, and the means for tests to force races.
#pragma once

#include "os/base.h"
#include "os/report.h"

#ifdef AUTUMN_CHECKED

#include <objc/objc-visibility.h>

// Called at each probe point with its name. A test stops a thread there to open a race's window.
OBJC_PUBLIC extern void (*autumn_test_probe)(const char *point);
// Names one safeguard to leave out, so that a test can show that it then fails.
OBJC_PUBLIC extern const char *autumn_test_dropped_safeguard;
// Makes every striped table use one stripe, and all names in a NameIndex collide. Set it before the
// first object is made.
OBJC_PUBLIC extern bool autumn_test_one_stripe;

bool safeguard_is_kept(const char *name);

#define ASSERT(condition)                                                                          \
    ((condition) ? (void)0 : fatal("%s:%d: broken invariant: %s", __FILE__, __LINE__, #condition))
#define PROBE(point) (autumn_test_probe ? autumn_test_probe(point) : (void)0)
#define SAFEGUARD(name) safeguard_is_kept(name)
#define ONE_STRIPE autumn_test_one_stripe

#else

#define ASSERT(condition) ((void)sizeof(!(condition)))
#define PROBE(point) ((void)0)
#define SAFEGUARD(name) true
#define ONE_STRIPE false

#endif
