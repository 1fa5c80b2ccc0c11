// Messages about misuse and failure: one line on standard error, then a call to autumn_misuse.
#pragma once

__attribute__((cold, format(printf, 1, 2))) void report(const char *format, ...);
__attribute__((cold, format(printf, 1, 2))) _Noreturn void fatal(const char *format, ...);

// A line that the user asked for, and that is no sign of misuse.
__attribute__((format(printf, 1, 2))) void inform(const char *format, ...);
