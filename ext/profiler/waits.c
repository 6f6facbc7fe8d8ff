/* Tells the sampler when a thread begins, ends, leaves the VM to wait or work without the GVL, and comes back. */
#include "sampler.h"

#ifdef KNOWN_PLATFORM

#include <poll.h>
#include <pthread.h>
#include <ruby/thread.h>
#include <string.h>

#if SEES_GVL

static void on_gvl(rb_event_flag_t event, const rb_internal_thread_event_data_t *data, void *unused) {
    (void)data;
    (void)unused;
    if (event == RUBY_INTERNAL_THREAD_EVENT_RESUMED) sampler_resume();
    else sampler_suspend();
}

/* The hook stays for good: removing it takes a lock that a fork may have left held. */
void waits_follow(VALUE ids) {
    static rb_internal_thread_event_hook_t *hook;
    rb_event_flag_t events = RUBY_INTERNAL_THREAD_EVENT_RESUMED | RUBY_INTERNAL_THREAD_EVENT_SUSPENDED | RUBY_INTERNAL_THREAD_EVENT_EXITED;
    (void)ids;
    if (!hook) hook = rb_internal_thread_add_event_hook(on_gvl, events, NULL);
}

#else

/* Ruby 3.1 has no such hook. There the calls by which Ruby waits, and those by which a library leaves the GVL, are redirected. */
static int resumed(int result) {
    if (ruby_native_thread_p()) sampler_resume();
    return result;
}

static int watched_poll(struct pollfd *files, nfds_t count, int timeout) {
    sampler_suspend();
    return resumed(poll(files, count, timeout));
}

static int watched_ppoll(struct pollfd *files, nfds_t count, const struct timespec *timeout, const sigset_t *mask) {
    sampler_suspend();
    return resumed(ppoll(files, count, timeout, mask));
}

static int watched_select(int count, fd_set *reading, fd_set *writing, fd_set *failing, struct timeval *timeout) {
    sampler_suspend();
    return resumed(select(count, reading, writing, failing, timeout));
}

static int watched_wait(pthread_cond_t *condition, pthread_mutex_t *mutex) {
    sampler_suspend();
    return resumed(pthread_cond_wait(condition, mutex));
}

/* Here a native thread also waits to be used again, and then exits. One that ended by an exception has had no event. */
static int watched_timedwait(pthread_cond_t *condition, pthread_mutex_t *mutex, const struct timespec *deadline) {
    if (threads_own() && !capture_in_ruby()) sampler_settle(false);
    sampler_suspend();
    return resumed(pthread_cond_timedwait(condition, mutex, deadline));
}

typedef struct {
    void *(*function)(void *);
    void *argument;
} Call;

static void *undisturbed(void *data) {
    const Call *call = data;
    sampler_suspend();
    void *result = call->function(call->argument);
    sampler_resume();
    return result;
}

static void *without_gvl(void *(*function)(void *), void *argument, rb_unblock_function_t *unblock, void *data) {
    return rb_thread_call_without_gvl(undisturbed, &(Call){function, argument}, unblock, data);
}

static void *without_gvl2(void *(*function)(void *), void *argument, rb_unblock_function_t *unblock, void *data) {
    return rb_thread_call_without_gvl2(undisturbed, &(Call){function, argument}, unblock, data);
}

static void *nogvl(void *(*function)(void *), void *argument, rb_unblock_function_t *unblock, void *data, int flags) {
    return rb_nogvl(undisturbed, &(Call){function, argument}, unblock, data, flags);
}

static const struct {
    const char *name;
    bool native;
    void *function;
} STAND_INS[] = {
    {"poll", false, (void *)watched_poll},
    {"ppoll", false, (void *)watched_ppoll},
    {"select", false, (void *)watched_select},
    {"pthread_cond_wait", false, (void *)watched_wait},
    {"pthread_cond_timedwait", false, (void *)watched_timedwait},
    {"rb_thread_call_without_gvl", true, (void *)without_gvl},
    {"rb_thread_call_without_gvl2", true, (void *)without_gvl2},
    {"rb_nogvl", true, (void *)nogvl},
};

static void *stand_in(const char *name, bool native) {
    for (size_t at = 0; at < sizeof(STAND_INS) / sizeof(STAND_INS[0]); at++) {
        if (STAND_INS[at].native == native && !strcmp(STAND_INS[at].name, name)) return STAND_INS[at].function;
    }
    return NULL;
}

static void on_thread(rb_event_flag_t event, VALUE data, VALUE self, ID method, VALUE owner) {
    (void)data;
    (void)self;
    (void)method;
    (void)owner;
    sampler_settle(event == RUBY_EVENT_THREAD_BEGIN);
}

/* The threads that are there already may be inside a wait, so they are left to their wakers. */
void waits_follow(VALUE ids) {
    static Redirection redirection = {.stand_in = stand_in};
    static bool hooked;
    imports_redirect(&redirection);
    if (!hooked) rb_add_event_hook(on_thread, RUBY_EVENT_THREAD_BEGIN | RUBY_EVENT_THREAD_END, Qnil);
    hooked = true;
    for (long at = 0; at < RARRAY_LEN(ids); at++) {
        Watched *thread = threads_watch(NUM2INT(rb_ary_entry(ids, at)));
        if (thread) threads_ring(thread->waker, SLACK);
    }
}

#endif
#endif
