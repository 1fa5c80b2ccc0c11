// An editor with two faults for the inspection tools to find; docs/inspecting.md shows how.
//
//     autumn-cc -g -fobjc-arc examples/leaky_editor.m -framework Foundation -o editor
//     autumn leaks -- ./editor
#import <Foundation/Foundation.h>

@interface Shape : NSObject
@end

@implementation Shape
@end

@interface Document : NSObject
@end

@implementation Document {
    NSMutableArray *shapes, *undo;
}

- (instancetype)init {
    if ((self = [super init])) shapes = [NSMutableArray new], undo = [NSMutableArray new];
    return self;
}

// The first fault: the block holds the document that holds it.
- (void)addShape {
    [shapes addObject:[Shape new]];
    void (^step)(void) = ^{
        [self->shapes removeLastObject];
    };
    [undo addObject:step];
}
@end

// The second: this outlives the document's window.
Document *lastOpened;

static void edit(void) {
    lastOpened = [Document new];
    for (int i = 0; i < 4; i++) [lastOpened addShape];
}

int main(void) {
    for (int i = 0; i < 3; i++) {
        @autoreleasepool {
            edit();
        }
    }
}
