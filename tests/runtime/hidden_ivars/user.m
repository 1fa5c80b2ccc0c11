#include "check.h"
#import "owner.h"

int main(void) { CHECK([Owner new]->secret == 42); }
