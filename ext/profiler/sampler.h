/* The sampler of time. Each thread has an alarm whose signal takes that thread's own stack. A sample weighs the CPU time
 * since the last one, so time in which the system ran something else is charged to nothing. */
#ifndef RAILGAUGE_SAMPLER_H
#define RAILGAUGE_SAMPLER_H

#include "profiler.h"

#ifdef KNOWN_PLATFORM

#include <signal.h>
#include <time.h>

/* One that programs and other profilers leave alone. */
#define ALARM_SIGNAL (SIGRTMAX - 5)

/* Ruby 3.1 does not tell when a thread takes or leaves the GVL. */
#define SEES_GVL (RUBY_API_VERSION_CODE >= 30200)

/* All times are in nanoseconds. One under SLACK is no more than it takes to read the clocks. */
enum { MEAN_GAP = 500 * 1000, SLACK = 15 * 1000 };

/* A thread's clocks. `queued` is its time in the system's run queue, and `blocks` counts the times that it gave up the CPU. */
typedef struct {
    int64_t wall, cpu, queued, blocks;
} Clocks;

/* What became of the time between two readings of a thread's clocks. */
typedef struct {
    int64_t running, queued, waiting;
} Interval;

/* A native thread that is sampled. Only that thread writes to it, once it is taken. */
typedef struct {
    pid_t id;
    /* On Ruby 3.1 a waker stands in for the alarm of an idle thread. It rings only while the thread runs, at a tick of the system. */
    timer_t alarm, waker;
    Clocks clocks;
    /* On its CPU clock: up to where it has been charged, and when its next sample is due. */
    int64_t paid, due;
    /* For the thread of an action: the work of the others at its last reading, and waiting that has no stack yet. */
    int64_t others_work, unpaid_wait;
    /* Where its last wait was charged, until it has run on. */
    Account *waited_at;
    /* How many alarms in a row found it waiting; where; and how long the last one took to reach it. */
    int polls;
    Account *waits_at;
    int64_t poll_delay;
    /* CPU time whose stack is taken at the VM's next safe point. */
    int64_t deferred;
} Watched;

/* threads.c */
int64_t clock_now(clockid_t clock);
void threads_prepare(void);
/* The running thread, or NULL if it is not watched. */
Watched *threads_own(void);
/* NULL if there is no room, or no timer to be had. An `id` of 0 is the running thread. */
Watched *threads_watch(pid_t id);
void threads_ring(timer_t timer, int64_t after);
void threads_mask(int how);
void threads_silence(const Watched *thread);
void threads_release(void);
void threads_forget(void);
Interval threads_read(Watched *thread);

/* capture.c */
typedef enum { RUNNING, RETURNING, WAITING } Activity;
Activity capture_activity(const ucontext_t *context);
void capture_start(bool jit);
void capture_stop(void);
/* Whether a stack can be taken at the instruction that a signal interrupted. */
bool capture_possible(const ucontext_t *context);
/* Whether the running thread has any frame. */
bool capture_in_ruby(void);
/* Charges the running thread's stack, and gives its account. NULL if no stack can be taken now. */
Account *capture_charge(int64_t running, int64_t waiting);
void capture_charge_again(Account *account, int64_t waiting);
void capture_forked(void);

/* ticks.c */
void ticks_start(Watched *thread);
void ticks_alarm(Watched *thread, const ucontext_t *context);
void ticks_after_wait(Watched *thread);
void ticks_settle(Watched *thread);
void ticks_ring(Watched *thread, int64_t cpu);

/* sampler.c and waits.c */
void sampler_suspend(void);
void sampler_resume(void);
/* `ids` are those of the other native threads. */
void waits_follow(VALUE ids);

#endif
#endif
