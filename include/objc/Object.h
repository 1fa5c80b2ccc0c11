// The root class of protocol objects.
#import <objc/runtime.h>

OBJC_ROOT_CLASS
@interface Object {
    Class isa;
}
@end
