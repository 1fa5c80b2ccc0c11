// What check.st needs from C.
#import <Foundation/Foundation.h>

// The names of the class's own methods that start with "test", in order.
NSArray *tests_of(Class cls);

void run_in_pool(void (^block)(void));
