/* Adds up, for each thread, the time from when it is ready to run until it has the GVL. Ruby tells that from 3.2 on. */
#include <ruby.h>
#include <ruby/thread.h>
#include <ruby/version.h>
#include <stdint.h>
#include <time.h>

#ifdef RUBY_INTERNAL_THREAD_EVENT_READY

/* A thread's account is one word: the nanoseconds that it has waited, and a lowest bit that is set while it waits.
 * The clock is taken off as a wait begins, and added as it ends. */
#define WAITING ((uintptr_t)1)

#if RUBY_API_VERSION_CODE >= 30300

/* Here one thread may tell of another. */
static rb_internal_thread_specific_key_t key;

#define THREAD_OF(data) ((data)->thread)

static void open_accounts(void) { key = rb_internal_thread_specific_key_create(); }

static uintptr_t account_of(VALUE thread) { return (uintptr_t)rb_internal_thread_specific_get(thread, key); }

static void set_account(VALUE thread, uintptr_t account) {
    rb_internal_thread_specific_set(thread, key, (void *)account);
}

#else

/* Here each thread tells of itself. */
static _Thread_local uintptr_t own_account;

#define THREAD_OF(data) ((void)(data), Qnil)

static void open_accounts(void) {}

static uintptr_t account_of(VALUE thread) {
    (void)thread;
    return own_account;
}

static void set_account(VALUE thread, uintptr_t account) {
    (void)thread;
    own_account = account;
}

#endif

static uintptr_t even_nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return ((uintptr_t)now.tv_sec * 1000000000U + (uintptr_t)now.tv_nsec) & ~WAITING;
}

static void on_event(rb_event_flag_t event, const rb_internal_thread_event_data_t *data, void *unused) {
    (void)unused;
    VALUE thread = THREAD_OF(data);
    uintptr_t account = account_of(thread);
    if (event == RUBY_INTERNAL_THREAD_EVENT_READY) {
        if (!(account & WAITING)) set_account(thread, (account - even_nanoseconds()) | WAITING);
    } else if (account & WAITING) {
        set_account(thread, (account & ~WAITING) + even_nanoseconds());
    }
}

/* Of the calling thread, so far. */
static VALUE waited_seconds(VALUE self) {
    (void)self;
    return DBL2NUM((double)account_of(rb_thread_current()) / 1e9);
}

/* The hook stays for good: removing it takes a lock that a fork may have left held. */
RUBY_FUNC_EXPORTED void Init_railgauge_gvl(void) {
    open_accounts();
    rb_event_flag_t events = RUBY_INTERNAL_THREAD_EVENT_READY | RUBY_INTERNAL_THREAD_EVENT_RESUMED;
    rb_internal_thread_add_event_hook(on_event, events, NULL);
    rb_define_singleton_method(rb_define_module("RailgaugeGvl"), "waited_seconds", waited_seconds, 0);
}

#endif
