// Prints an object's retains and releases so that an unbalanced one stands out. Each event is
// charged to the function that asked for it, and a function whose events cancel gets one line.
#pragma once

#include "inspect/history/history_report.h"
#include "inspect/history/retains.h"

// With `is_detailed`, every backtrace is printed, and every object at exit.
void balance_start(bool is_detailed);

// `class_name` is the object's class, or the one that it had.
void balance_print(Report *report, const Biography *biography, const char *class_name);
