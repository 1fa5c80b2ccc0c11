// What part.m offers main.m. Both compile in each memory mode.
#pragma once

#import <Foundation/Foundation.h>

#if __has_feature(objc_arc)
#define AUTORELEASED(object) (object)
#define KEPT(object) (object)
#else
#define AUTORELEASED(object) [(object) autorelease]
#define KEPT(object) [(object) retain]
#endif

@interface Part : NSObject
@property(copy) NSString *name;
@end

extern int parts_alive;
extern bool part_was_loaded;

Part *part_named(NSString *name);
id part_itself(id part);
void part_throw(void);
