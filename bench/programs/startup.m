// Prints the time at which main began. What else is linked in decides how long that took.
#include "clock.h"
#include <stdio.h>

int main(void) { printf("main %lld\n", nanoseconds(CLOCK_MONOTONIC)); }
