// The same when the exception belongs to the C++ library.
#include "exception_destroyed_by_hand.m" // NOLINT(bugprone-suspicious-include)
