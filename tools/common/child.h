// Runs a command on this process's behalf, so that there is someone left to clean up after it.
#ifndef AUTUMN_TOOLS_CHILD_H
#define AUTUMN_TOOLS_CHILD_H

#include "common/arguments.h"

#include <sys/types.h>

// From now on a signal does not end this process, but waits to be passed to a child.
void child_hold_signals(void);
void child_release_signals(void);

// Returns the wait status. The child gets our streams, and the signals that are sent to us.
// `temporary_folder`, unless it is NULL, becomes its TMPDIR. `log`, unless it is NULL, names a
// file for both its output and its errors. Signals must be held.
int child_run(const Arguments *command, const char *temporary_folder, const char *log);

// The last command's process id. Zero if it could not be run at all, which child_run has then said.
pid_t child_last_process(void);

// The signal with which someone asked this process to end while a child ran, or 0.
int child_interruption(void);

// Ends this process as the child ended: with its exit status, or by its signal.
_Noreturn void child_imitate_end(int status);

#endif
