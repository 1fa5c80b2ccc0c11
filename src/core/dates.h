#pragma once

#include "core/core.h"

#include <time.h>

// What is negative or not a number becomes zero.
struct timespec timespec_with(NSTimeInterval seconds);
