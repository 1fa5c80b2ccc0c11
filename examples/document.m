// A document with undo, redo and a weak delegate. One source serves all three memory modes.
//
//     autumn run examples/document.m
//     autumn run -fobjc-arc examples/document.m
//     autumn run --gc examples/document.m
#import <Foundation/Foundation.h>

#include <objc/objc-auto.h>
#include <stdio.h>

// The collector ignores -autorelease and -dealloc, so only ARC needs to be told apart.
#if __has_feature(objc_arc)
#define AUTORELEASED(object) (object)
#else
#define AUTORELEASED(object) [(object) autorelease]
#endif

@protocol DocumentDelegate
- (void)linesDidChange:(NSArray<NSString *> *)lines;
@end

@interface Document : NSObject
@property(nonatomic, weak) id<DocumentDelegate> delegate;
@property(nonatomic, strong) NSMutableArray<NSString *> *lines;
@property(nonatomic, strong) NSMutableArray<NSInvocation *> *undos, *redos;
- (void)removeLineAtIndex:(NSUInteger)index;
@end

@implementation Document {
    enum { EDITING, UNDOING, REDOING } _state;
}

- (instancetype)init {
    if ((self = [super init])) {
        self.lines = [NSMutableArray array];
        self.undos = [NSMutableArray array];
        self.redos = [NSMutableArray array];
    }
    return self;
}

#if !__has_feature(objc_arc)
- (void)dealloc {
    [_lines release];
    [_undos release];
    [_redos release];
    [super dealloc];
}
#endif

// The invocation has no target, since retaining the document would make a cycle.
- (NSInvocation *)recordInverse:(SEL)selector {
    NSMethodSignature *signature = [self methodSignatureForSelector:selector];
    NSInvocation *inverse = [NSInvocation invocationWithMethodSignature:signature];
    inverse.selector = selector;
    [inverse retainArguments];
    if (_state == EDITING) [_redos removeAllObjects];
    [_state == UNDOING ? _redos : _undos addObject:inverse];
    return inverse;
}

- (void)insertLine:(NSString *)line atIndex:(NSUInteger)index {
    [[self recordInverse:@selector(removeLineAtIndex:)] setArgument:&index atIndex:2];
    [_lines insertObject:line atIndex:index];
    [self.delegate linesDidChange:_lines];
}

- (void)removeLineAtIndex:(NSUInteger)index {
    NSString *line = _lines[index];
    NSInvocation *inverse = [self recordInverse:@selector(insertLine:atIndex:)];
    [inverse setArgument:(void *)&line atIndex:2];
    [inverse setArgument:&index atIndex:3];
    [_lines removeObjectAtIndex:index];
    [self.delegate linesDidChange:_lines];
}

// Replaying an edit records its inverse in turn, on the other stack.
- (void)replayLastOf:(NSMutableArray<NSInvocation *> *)stack {
    if (stack.count == 0) return;
    _state = stack == _undos ? UNDOING : REDOING;
    [stack.lastObject invokeWithTarget:self];
    [stack removeLastObject];
    _state = EDITING;
}

- (void)undo {
    [self replayLastOf:_undos];
}

- (void)redo {
    [self replayLastOf:_redos];
}
@end

@interface Window : NSObject <DocumentDelegate>
@end

@implementation Window
- (void)linesDidChange:(NSArray<NSString *> *)lines {
    printf("  %s\n", [lines componentsJoinedByString:@", "].UTF8String);
}
@end

__attribute__((noinline)) static void editInWindow(Document *document) {
    Window *window = AUTORELEASED([Window new]);
    document.delegate = window;
    puts("Type three lines, and delete the second:");
    for (NSString *line in [@"flour eggs milk" componentsSeparatedByString:@" "])
        [document insertLine:line atIndex:document.lines.count];
    [document removeLineAtIndex:1];
    puts("Undo twice, and redo once:");
    [document undo];
    [document undo];
    [document redo];
    // This last use also keeps the window alive until here.
    printf("The delegate is %s.\n", document.delegate == window ? "the window" : "gone");
}

int main(void) {
    @autoreleasepool {
        Document *document = AUTORELEASED([Document new]);
        @autoreleasepool {
            editInWindow(document);
        }
        // Counting has freed the window already, and ignores these two.
        objc_clear_stack(0);
        [[NSGarbageCollector defaultCollector] collectExhaustively];
        printf("Once that closes, the delegate is %s.\n",
               document.delegate ? "still there" : "nil");
    }
    return 0;
}
