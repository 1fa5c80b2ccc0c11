// A property that the example resolves at run time, beside one that the compiler synthesizes.
#include "rows.h"

#define main dynamic_properties_main
#include "../../../examples/dynamic_properties.m" // NOLINT(bugprone-suspicious-include)
#undef main

@interface SynthesizedTrack : NSObject <Track>
@end

@implementation SynthesizedTrack
@synthesize title, plays;
@end

static id<Track> subject;

// An operation sets and gets a number, and gets an object. Both rows run this very code.
__attribute__((noinline)) static void time_accessors(long size, id<Track> owned) {
    // Counting the receiver at each send would hide the cost of the accessors.
    __unsafe_unretained id<Track> track = subject = owned;
    track.title = word(5, ASCII);
    time_slices(size, ^(long from, long to) {
        long sum = 0;
        for (long i = from; i < to; i++) {
            track.plays = i;
            sum += track.plays + (track.title != nil);
        }
        return sum;
    });
}

SINGLE(property_synthesized, 2000000) { time_accessors(size, [SynthesizedTrack new]); }

SINGLE(property_resolved, 2000000) { time_accessors(size, [ResolvedTrack new]); }
