// Runs the user's program on this tree's runtime, for a command that inspects it.
#ifndef AUTUMN_TOOLS_LAUNCH_H
#define AUTUMN_TOOLS_LAUNCH_H

// What such a command exits with, beside 0 for success and 1 for a failure of its own.
enum {
    STATUS_LEAKS = 2,
    STATUS_PROGRAM_FAILED = 3,
    STATUS_PROGRAM_CRASHED = 4,
    STATUS_NOT_INSPECTED = 5, // The program left nothing to inspect.
};

// The private folder, which exit() removes. From the first call on, signals are held.
const char *launch_folder(void);

// Runs `program`, with `settings` such as "NAME=VALUE" added to its environment, and returns its
// wait status. Both lists end with NULL. Fails if the program cannot be started.
int launch_run(const char *const *program, const char *const *settings);

// Waits until all that the program left running has ended, the time is up, or the user interrupts.
void launch_wait_for_descendants(unsigned seconds);

// Removes the folder, and lets signals end this process again. Open what you need of it first.
void launch_finish(void);

// For a wait status: 0, STATUS_PROGRAM_FAILED or STATUS_PROGRAM_CRASHED.
int launch_status(int ending);

// For a wait status: words such as "crashed with SIGSEGV (Segmentation fault)".
char *launch_ending_in_words(int ending);

#endif
