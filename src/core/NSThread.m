#include "core/dates.h"
#include "os/thread_sanitizer.h"

#include <objc/message.h>
#include <pthread.h>
#include <unistd.h>

typedef enum { NOT_STARTED, STARTING, EXECUTING, FINISHED } State;

static NSThread *main_thread;
static pthread_key_t current_key; // Its value owns the thread's object.
static bool is_multithreaded;

@implementation NSThread {
    id target, argument;
    SEL selector;
    void (^block)(void);
    State state;
    bool is_cancelled;
    void *dictionary;
}

static State state_of(const NSThread *thread) {
    State state = load_acquire(&thread->state);
    if (state == FINISHED) tell_acquire(&thread->state);
    return state;
}

static void let_go_of_work(NSThread *thread) {
    release(exchange((void **)&thread->target, nil));
    release(exchange((void **)&thread->argument, nil));
    release(exchange((void **)&thread->block, nil));
}

// The collector lets go of a thread's keys before their last destructors have run.
static void make_current(NSThread *thread) {
    autumn_gc_retain(thread);
    pthread_setspecific(current_key, thread);
    store_release(&thread->state, EXECUTING);
}

// It also runs after +exit. What is released here may still ask for the current thread.
static void finish(void *object) {
    NSThread *thread = object;
    pthread_setspecific(current_key, thread);
    @autoreleasepool {
        let_go_of_work(thread);
        [(id)thread->dictionary removeAllObjects];
    }
    pthread_setspecific(current_key, NULL);
    tell_release(&thread->state);
    store_release(&thread->state, FINISHED);
    CFRelease(thread);
}

static void *run(void *object) {
    NSThread *thread = object;
    make_current(thread);
    @autoreleasepool {
        // Linux takes 15 bytes of a name.
        char name[16];
        snprintf(name, sizeof name, "%s", [[thread name] UTF8String] ?: "");
        if (*name) pthread_setname_np(pthread_self(), name);
        if (![thread isCancelled]) [thread main];
    }
    return NULL;
}

+ (void)initialize {
    if (main_thread) return;
    if (pthread_key_create(&current_key, finish) != 0)
        raise_error(NSMallocException, __func__, "no thread-specific key is left");
    main_thread = [NSThread new];
    main_thread->state = EXECUTING;
}

+ (NSThread *)mainThread {
    return main_thread;
}

+ (NSThread *)currentThread {
    NSThread *thread = pthread_getspecific(current_key);
    if (thread) return thread;
    thread = gettid() == getpid() ? retain(main_thread) : [NSThread new];
    make_current(thread);
    return thread;
}

+ (BOOL)isMainThread {
    return [self currentThread] == main_thread;
}

+ (BOOL)isMultiThreaded {
    return load_relaxed(&is_multithreaded);
}

+ (void)detachNewThreadSelector:(SEL)message toTarget:(id)receiver withObject:(id)object {
    RELEASED_AT_END NSThread *thread = [[self alloc] initWithTarget:receiver
                                                           selector:message
                                                             object:object];
    [thread start];
}

+ (void)detachNewThreadWithBlock:(void (^)(void))work {
    RELEASED_AT_END NSThread *thread = [[self alloc] initWithBlock:work];
    [thread start];
}

+ (void)sleepForTimeInterval:(NSTimeInterval)seconds {
    struct timespec left = timespec_with(seconds);
    while (seconds > 0 && nanosleep(&left, &left) != 0 && errno == EINTR) continue;
}

+ (void)sleepUntilDate:(NSDate *)limit {
    struct timespec end = timespec_with([limit timeIntervalSince1970]);
    while (clock_nanosleep(CLOCK_REALTIME, TIMER_ABSTIME, &end, NULL) == EINTR) continue;
}

+ (void)exit {
    pthread_exit(NULL);
}

- (instancetype)initWithTarget:(id)receiver selector:(SEL)message object:(id)object {
    if (receiver && !message) release(self);
    if (receiver) check_given(message, "the selector", __func__);
    if (!(self = [self init])) return nil;
    target = retain(receiver);
    selector = message;
    argument = retain(object);
    return self;
}

- (instancetype)initWithBlock:(void (^)(void))work {
    if (!work) release(self);
    check_given(work, "the block", __func__);
    if ((self = [self init])) block = objc_retainBlock(work);
    return self;
}

- (void)start {
    if (!compare_and_swap(&state, &(State){NOT_STARTED}, STARTING))
        raise_error(NSInvalidArgumentException, __func__, "attempt to start the thread again");
    store_relaxed(&is_multithreaded, true);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    if (_stackSize) pthread_attr_setstacksize(&attributes, greater(_stackSize, PTHREAD_STACK_MIN));
    int error = pthread_create(&(pthread_t){0}, &attributes, run, retain(self));
    pthread_attr_destroy(&attributes);
    if (!error) return;
    store_release(&state, NOT_STARTED);
    release(self);
    raise_error(NSInternalInconsistencyException, __func__, "cannot start a thread: %s",
                strerror(error));
}

- (void)main {
    if (block) block();
    if (target) ((void (*)(id, SEL, id))(void *)objc_msgSend)(target, selector, argument);
}

- (void)cancel {
    tell_release(&is_cancelled);
    store_release(&is_cancelled, true);
}

- (BOOL)isCancelled {
    return load_acquire(&is_cancelled) && (tell_acquire(&is_cancelled), YES);
}

- (BOOL)isExecuting {
    return state_of(self) == EXECUTING;
}

- (BOOL)isFinished {
    return state_of(self) == FINISHED;
}

- (BOOL)isMainThread {
    return self == main_thread;
}

- (NSMutableDictionary *)threadDictionary {
    if (load_acquire(&dictionary)) return dictionary;
    NSMutableDictionary *fresh = [NSMutableDictionary new];
    if (!compare_and_swap(&dictionary, &(void *){NULL}, (void *)fresh)) release(fresh);
    return dictionary;
}

- (void)dealloc {
    let_go_of_work(self);
    release(dictionary), release(_name);
    [super dealloc];
}

@end
