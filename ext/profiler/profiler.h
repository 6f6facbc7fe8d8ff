/* The profilers of allocations and of time. They run inside the VM's hooks, malloc and signal handlers, where nothing
 * may allocate or raise, so all their tables are made up front, at a fixed size.
 * docs/profiling.md describes the method. */
#ifndef RAILGAUGE_PROFILER_H
#define RAILGAUGE_PROFILER_H

#include <ruby.h>
#include <ruby/debug.h>
#include <ruby/version.h>
#include <stdbool.h>
#include <stdint.h>

/* Elsewhere there are only objects and their slots. */
#if defined(__linux__) && defined(__LP64__) && (defined(__x86_64__) || defined(__aarch64__))
#define KNOWN_PLATFORM
#endif

/* With glibc's usual model, a thread's first use of one calls malloc, which a signal's handler must not. */
#ifdef __GLIBC__
#define THREAD_LOCAL __thread __attribute__((tls_model("initial-exec")))
#else
#define THREAD_LOCAL __thread
#endif

/* What one stack has been charged. The pressures are what it has added towards the next collection. */
typedef struct {
    uint32_t node;
    float slot_pressure, malloc_pressure, old_pressure;
    /* Its part of the collection that is under way. */
    float gc_share;
    double objects, slot_bytes, malloc_bytes, native_bytes, gc_seconds, kept_objects, kept_bytes;
    double running_seconds, waiting_seconds;
} Account;

/* stacks.c */
bool stacks_open(void);
/* Whether the running thread is in an action. */
bool stacks_acting(void);
void stacks_act(bool on);
/* Reads the running thread's stack, and tells whether it has any frame. Finding lines is most of the cost. */
typedef enum { NO_LINES, INNER_LINES, ALL_LINES } Lines;
bool stacks_read(Lines wanted);
VALUE stacks_innermost(void);
/* The account of the stack that was read. A `leaf` other than Qnil is put on top of it. */
Account *stacks_account(VALUE leaf);
/* Both steps in one. */
Account *stacks_current(bool all_lines, VALUE leaf);
Account *stacks_accounts(uint32_t *count);
void stacks_mark(void);
VALUE stacks_report(bool of_time);

/* folding.c */
enum { MOST_KEPT = 512 };
int folding_shorten(VALUE *stack, int *lines, int depth);

/* imports.c. A stand-in is NULL for a function that is left alone. `native` is true for any library but Ruby's own. */
typedef void *StandIn(const char *name, bool native);
typedef struct {
    StandIn *stand_in;
    unsigned long long loaded, seen;
    /* Whether any of Ruby's own calls are redirected. */
    bool ruby;
} Redirection;
void imports_redirect(Redirection *redirection);

/* sampler.c and capture.c */
void sampler_define(VALUE module);
/* Closes the running thread's books so far, and sets its alarm or calls it off. */
void sampler_settle(bool goes_on);
void capture_await(void);

/* mallocs.c */
bool mallocs_watch(void);
void profiler_malloc(size_t bytes, bool native);

/* collections.c */
void collections_start(bool over_boot);
double collections_stop(void);

/* survivors.c */
bool survivors_open(void);
void survivors_add(VALUE object, Account *account);
void survivors_remove(VALUE object);
void survivors_move(void);
size_t survivors_charge(void);

#endif
