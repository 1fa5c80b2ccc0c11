// A cache that shares an image for as long as some page shows it, and needs no eviction policy.
//
//     autumn run -fobjc-arc examples/weak_cache.m
//     autumn run --gc examples/weak_cache.m
#import <Foundation/Foundation.h>

#include <objc/objc-auto.h>
#include <stdio.h>

@interface Image : NSObject
@property(nonatomic, strong) NSData *pixels;
@end

@implementation Image
@end

@interface Browser : NSObject
@end

@implementation Browser {
    NSMapTable<NSString *, Image *> *_cache;
    NSMutableDictionary<NSString *, NSArray<Image *> *> *_pages;
}

- (instancetype)init {
    if ((self = [super init])) {
        _cache = [NSMapTable strongToWeakObjectsMapTable];
        _pages = [NSMutableDictionary dictionary];
    }
    return self;
}

- (Image *)imageNamed:(NSString *)name {
    Image *image = [_cache objectForKey:name];
    printf("  %-10s %s\n", name.UTF8String, image ? "from the cache" : "decoded");
    if (!image) {
        image = [Image new];
        image.pixels = [NSMutableData dataWithLength:640 * 480 * 4];
        [_cache setObject:image forKey:name];
    }
    return image;
}

- (void)open:(NSString *)page showing:(NSArray<NSString *> *)names {
    printf("Open %s\n", page.UTF8String);
    @autoreleasepool {
        NSMutableArray<Image *> *images = [NSMutableArray array];
        for (NSString *name in names) [images addObject:[self imageNamed:name]];
        _pages[page] = images;
    }
}

- (void)close:(NSString *)page {
    printf("Close %s\n", page.UTF8String);
    [_pages removeObjectForKey:page];
}

@end

int main(void) {
    @autoreleasepool {
        Browser *browser = [Browser new];
        [browser open:@"home" showing:@[ @"logo.png", @"banner.png" ]];
        [browser open:@"about" showing:@[ @"logo.png", @"team.png" ]];
        [browser close:@"home"];

        // ARC has dropped the banner already. The collector would in time; this makes it do so now.
        objc_clear_stack(0);
        [[NSGarbageCollector defaultCollector] collectExhaustively];

        [browser open:@"news" showing:@[ @"logo.png", @"banner.png", @"team.png" ]];
    }
    return 0;
}
