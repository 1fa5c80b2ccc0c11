// A change to a method reaches each subclass that inherits it, and none below an override.
#include "check.h"
#import <Foundation/Foundation.h>

enum { CLASSES = 31 };

@protocol Numbered
- (int)number;
@end

static int original(id self, SEL selector) { return 1; }
static int replacement(id self, SEL selector) { return 2; }

// The classes form a binary tree. The overrides have the same function as the method at the top.
static int parent_of(int index) { return (index - 1) / 2; }
static bool overrides(int index) { return index % 5 == 4; }

static bool inherits_from_top(int index) {
    return !index || (!overrides(index) && inherits_from_top(parent_of(index)));
}

int main(void) {
    Class classes[CLASSES];
    id objects[CLASSES];
    for (int i = 0; i < CLASSES; i++) {
        char name[16];
        snprintf(name, sizeof name, "Class%d", i);
        classes[i] = objc_allocateClassPair(i ? classes[parent_of(i)] : [NSObject class], name, 0);
        if (!i || overrides(i))
            class_addMethod(classes[i], @selector(number), (IMP)(void *)original, "i16@0:8");
        objc_registerClassPair(classes[i]);
        CHECK([objects[i] = [classes[i] new] number] == 1);
    }
    class_replaceMethod(classes[0], @selector(number), (IMP)(void *)replacement, "i16@0:8");
    for (int i = 0; i < CLASSES; i++) CHECK([objects[i] number] == 1 + inherits_from_top(i));
}
