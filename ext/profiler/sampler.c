/* Starts and stops the sampler of time, and keeps each thread's alarm in step with what the thread does. */
#include "sampler.h"

#ifdef KNOWN_PLATFORM

#include <errno.h>
#include <pthread.h>

static bool sampling, over_boot;
/* When the running thread shut its alarm out, or 0. */
static THREAD_LOCAL int64_t muted_at;

static bool is_sampling(void) { return __atomic_load_n(&sampling, __ATOMIC_ACQUIRE); }

static void rung(int signal, siginfo_t *info, void *context) {
    int error = errno;
    Watched *thread = is_sampling() ? threads_own() : NULL;
    (void)signal;
    (void)info;
    if (thread && thread->clocks.wall) ticks_alarm(thread, context);
    else if (thread) ticks_start(thread);
    errno = error;
}

/* The running thread, which is watched from now on if it was not. Its alarm must be shut out. */
static Watched *joined(void) {
    Watched *thread = threads_own();
    if (!thread) thread = threads_watch(0);
    if (thread && !thread->clocks.wall) ticks_start(thread);
    return thread;
}

/* A signal would cut short a system call that waits, so none reaches a thread that has left the GVL. */
void sampler_suspend(void) {
    Watched *thread = is_sampling() && !muted_at ? threads_own() : NULL;
    if (!thread) return;
    int error = errno;
    threads_mask(SIG_BLOCK);
    muted_at = clock_now(CLOCK_MONOTONIC);
    if (thread->clocks.wall && !stacks_acting()) ticks_settle(thread);
    errno = error;
}

/* The stack is still that of the call that waited. An alarm that has rung meanwhile is heard at the end. */
void sampler_resume(void) {
    if (!muted_at && (!is_sampling() || threads_own())) return;
    int error = errno;
    if (!muted_at) threads_mask(SIG_BLOCK);
    Watched *thread = is_sampling() ? joined() : NULL;
    if (thread && muted_at && clock_now(CLOCK_MONOTONIC) - muted_at > SLACK) ticks_after_wait(thread);
    muted_at = 0;
    threads_mask(SIG_UNBLOCK);
    errno = error;
}

void sampler_settle(bool goes_on) {
    if (!is_sampling()) return;
    threads_mask(SIG_BLOCK);
    Watched *thread = joined();
    if (thread) {
        ticks_settle(thread);
        if (goes_on) ticks_ring(thread, thread->clocks.cpu);
        else threads_silence(thread);
    }
    threads_mask(SIG_UNBLOCK);
}

/* A boot goes on in a server's worker. Any other child is not sampled. */
static void forked(void) {
    threads_forget();
    capture_forked();
    if (is_sampling() && !over_boot) {
        __atomic_store_n(&sampling, false, __ATOMIC_RELEASE);
        capture_stop();
    }
    muted_at = 0;
    sampler_settle(true);
}

/* The handler stays for good too, since a signal may still be on its way. It runs on Ruby's stack for signals, since
 * a thread's own may be about to overflow. */
static void prepare(void) {
    static bool prepared;
    if (prepared) return;
    prepared = true;
    struct sigaction action = {.sa_sigaction = rung, .sa_flags = SA_SIGINFO | SA_RESTART | SA_ONSTACK};
    sigemptyset(&action.sa_mask);
    sigaction(ALARM_SIGNAL, &action, NULL);
    threads_prepare();
    pthread_atfork(NULL, NULL, forked);
}

static VALUE stop(VALUE self) {
    if (!__atomic_exchange_n(&sampling, false, __ATOMIC_ACQ_REL)) return self;
    threads_release();
    capture_stop();
    return self;
}

/* `ids` are those of the other native threads. */
static VALUE start(VALUE self, VALUE ids, VALUE jit, VALUE boot) {
    Check_Type(ids, T_ARRAY);
    if (is_sampling() || !stacks_open()) rb_raise(rb_eRuntimeError, "the sampler of time cannot start");
    prepare();
    over_boot = RTEST(boot);
    capture_start(RTEST(jit));
    __atomic_store_n(&sampling, true, __ATOMIC_RELEASE);
    waits_follow(ids);
    sampler_settle(true);
    if (threads_own()) return self;

    stop(self);
    rb_raise(rb_eRuntimeError, "the sampler of time cannot start: the system gives it no timer");
}

static VALUE report(VALUE self) {
    (void)self;
    return stacks_report(true);
}

void sampler_define(VALUE module) {
    rb_define_module_function(module, "start_sampler", start, 3);
    rb_define_module_function(module, "stop_sampler", stop, 0);
    rb_define_module_function(module, "sampler_report", report, 0);
}

#else

void sampler_settle(bool goes_on) { (void)goes_on; }
void sampler_define(VALUE module) { (void)module; }

#endif
