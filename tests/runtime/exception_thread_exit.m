// pthread_exit runs each @finally, leaves @synchronized, and is not caught as an object.
#include "support/thread_exit.h"

int main(void) { check_thread_exit(); }
