// Taking snapshots for another process of the same user. docs/snapshots.md has the protocol.
#pragma once

// Returns once the socket is there. Stops the program if it cannot be.
void listener_start(void);
