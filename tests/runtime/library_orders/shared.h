#include <objc/runtime.h>

void note_load(const char *name);

@protocol Named
- (int)name;
@end

@protocol Titled <Named>
- (int)title;
@end

OBJC_ROOT_CLASS
@interface Book <Named> {
    Class isa;
}
@end
