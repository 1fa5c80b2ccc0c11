// The tools are short-lived, so an error ends the process and memory is never given back.
#ifndef AUTUMN_TOOLS_FAIL_H
#define AUTUMN_TOOLS_FAIL_H

// Prints one line that starts with the tool's name.
__attribute__((format(printf, 1, 2))) void complain(const char *format, ...);

// Complains, and exits with status 1.
__attribute__((format(printf, 1, 2))) _Noreturn void fail(const char *format, ...);

// Passes on the result of an allocation, or fails if there is none.
void *allocated(void *memory);

#endif
