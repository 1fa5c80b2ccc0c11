// Ends a program whose main thread has run out of stack with a message, and with its output whole.
#pragma once

// `line` is the thread's own. It does nothing if the signal already has a handler.
void autumn_plain_watch_for_overflow(const char *const *line);
