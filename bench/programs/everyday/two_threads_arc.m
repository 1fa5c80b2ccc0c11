// A search indexer: one thread makes documents and another indexes them, through a bounded queue.
// Objects are made on one thread and then kept or freed on the other.
#import "sample.h"

enum { BATCHES = 400, DOCUMENTS_PER_BATCH = 100, QUEUE_LIMIT = 8 };

@interface Document : NSObject
@property(nonatomic) long number;
@property(nonatomic, copy) NSArray *words;
@end

@implementation Document
@end

@interface Queue : NSObject
@end

@implementation Queue {
    NSCondition *changed;
    NSMutableArray *items;
}

- (instancetype)init {
    if (!(self = [super init])) return nil;
    changed = [[NSCondition alloc] init];
    items = [NSMutableArray array];
    return self;
}

- (void)put:(id)item {
    [changed lock];
    while (items.count == QUEUE_LIMIT) [changed wait];
    [items addObject:item];
    [changed broadcast];
    [changed unlock];
}

- (id)take {
    [changed lock];
    while (items.count == 0) [changed wait];
    id item = items[0];
    [items removeObjectAtIndex:0];
    [changed broadcast];
    [changed unlock];
    return item;
}
@end

@interface Reader : NSObject
@end

@implementation Reader
- (void)readInto:(Queue *)queue {
    for (long number = 0; number < BATCHES * DOCUMENTS_PER_BATCH;) {
        @autoreleasepool {
            NSMutableArray *batch = [NSMutableArray array];
            while (batch.count < DOCUMENTS_PER_BATCH) {
                Document *document = [[Document alloc] init];
                document.number = number++;
                document.words = [random_sentence() componentsSeparatedByString:@" "];
                [batch addObject:document];
            }
            [queue put:batch];
        }
    }
}
@end

static void add_to_index(NSMutableDictionary *index, Document *document) {
    for (NSString *word in [NSSet setWithArray:document.words]) {
        NSMutableArray *numbers = index[word];
        if (!numbers) index[word] = numbers = [NSMutableArray array];
        [numbers addObject:@(document.number)];
    }
}

int main(void) {
    @autoreleasepool {
        Queue *queue = [[Queue alloc] init];
        [NSThread detachNewThreadSelector:@selector(readInto:)
                                 toTarget:[[Reader alloc] init]
                               withObject:queue];
        NSMutableDictionary *index = [NSMutableDictionary dictionary];
        for (int batch = 0; batch < BATCHES; batch++) {
            @autoreleasepool {
                for (Document *document in [queue take]) add_to_index(index, document);
            }
        }
        NSArray *found = index[@"merston"];
        print_line([NSString stringWithFormat:@"%lu words; merston is in %lu documents, last in %@",
                                              index.count, found.count, found.lastObject]);
    }
}
