#include "core/dates.h"

#include <pthread.h>

// All zeroes is an open one.
typedef struct {
    pthread_mutex_t mutex;
    void *owner; // Only the thread that it names changes it from that value.
    size_t extra_locks;
} Lock;

FAST_PATH bool is_mine(const Lock *lock) {
    return load_relaxed(&lock->owner) == __builtin_thread_pointer();
}

FAST_PATH BOOL own_if(Lock *lock, bool is_taken) {
    if (is_taken) store_relaxed(&lock->owner, __builtin_thread_pointer());
    return is_taken;
}

// Collected code has to leave for a call that may block, which costs more than trying first.
FAST_PATH void take(Lock *lock, const char *where) {
    if (UNLIKELY(is_mine(lock)))
        raise_error(NSInternalInconsistencyException, where,
                    "deadlock: this thread holds the lock");
    if (!collecting || pthread_mutex_trylock(&lock->mutex) != 0) pthread_mutex_lock(&lock->mutex);
    own_if(lock, true);
}

static BOOL try_to_take(Lock *lock) {
    return own_if(lock, pthread_mutex_trylock(&lock->mutex) == 0);
}

static BOOL take_before(Lock *lock, NSDate *limit) {
    struct timespec end = timespec_with([limit timeIntervalSince1970]);
    return own_if(lock, pthread_mutex_timedlock(&lock->mutex, &end) == 0);
}

FAST_PATH void disown(Lock *lock, const char *where) {
    if (UNLIKELY(!is_mine(lock)))
        raise_error(NSInternalInconsistencyException, where, "this thread does not hold the lock");
    store_relaxed(&lock->owner, NULL);
}

FAST_PATH void give_up(Lock *lock, const char *where) {
    disown(lock, where);
    pthread_mutex_unlock(&lock->mutex);
}

FAST_PATH bool take_again(Lock *lock) { return is_mine(lock) && ++lock->extra_locks; }

@implementation NSLock {
    Lock fields;
}

- (void)lock {
    take(FIELDS(Lock, self), __func__);
}

- (BOOL)tryLock {
    return try_to_take(&fields);
}

- (BOOL)lockBeforeDate:(NSDate *)limit {
    return take_before(&fields, limit);
}

- (void)unlock {
    give_up(FIELDS(Lock, self), __func__);
}

- (void)dealloc {
    release(_name);
    [super dealloc];
}

@end

@implementation NSRecursiveLock {
    Lock fields;
}

- (void)lock {
    if (!take_again(&fields)) take(&fields, __func__);
}

- (BOOL)tryLock {
    return take_again(&fields) || try_to_take(&fields);
}

- (BOOL)lockBeforeDate:(NSDate *)limit {
    return take_again(&fields) || take_before(&fields, limit);
}

- (void)unlock {
    is_mine(&fields) && fields.extra_locks ? (void)fields.extra_locks--
                                           : give_up(&fields, __func__);
}

- (void)dealloc {
    release(_name);
    [super dealloc];
}

@end

@implementation NSCondition {
    Lock fields;
    pthread_cond_t condition;
}

- (void)lock {
    take(FIELDS(Lock, self), __func__);
}

- (void)unlock {
    give_up(FIELDS(Lock, self), __func__);
}

- (void)wait {
    disown(&fields, __func__);
    pthread_cond_wait(&condition, &fields.mutex);
    own_if(&fields, true);
}

- (BOOL)waitUntilDate:(NSDate *)limit {
    struct timespec end = timespec_with([limit timeIntervalSince1970]);
    disown(&fields, __func__);
    int status = pthread_cond_timedwait(&condition, &fields.mutex, &end);
    own_if(&fields, true);
    return status == 0;
}

- (void)signal {
    pthread_cond_signal(&condition);
}

- (void)broadcast {
    pthread_cond_broadcast(&condition);
}

- (void)dealloc {
    release(_name);
    [super dealloc];
}

@end
