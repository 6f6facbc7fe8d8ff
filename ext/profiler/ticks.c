/* Decides what a thread is charged when its alarm rings, or when it comes back from a wait.
 *
 * Any thread is charged the time that it runs. Only the thread of an action is charged for waiting, and not for as long
 * as other threads work meanwhile, since that time is theirs. */
#include "sampler.h"

#ifdef KNOWN_PLATFORM

/* How many alarms in a row may find a thread without an action waiting, before it is left to its waker. */
enum { MOST_POLLS = 2 };
/* A thread that has run for less than this between two waits has only been passing from one to the other. */
enum { BRIEF = MEAN_GAP / 4 };
/* A thread that has run for less than this has only just been started. */
enum { YOUNG = 1000 * 1000 };

/* The time in which threads without an action ran, or were ready to. */
static int64_t others_work;

/* From 0 up to the limit, so that no loop can fall in step with the samples. */
static int64_t random_below(int64_t limit) {
    static uint64_t draws;
    uint64_t bits = __atomic_add_fetch(&draws, 0x9E3779B97F4A7C15ULL, __ATOMIC_RELAXED);
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9ULL;
    return (int64_t)((bits ^ (bits >> 27)) % (uint64_t)limit);
}

static int64_t next_gap(void) { return MEAN_GAP * 3 / 4 + random_below(MEAN_GAP / 2); }

static void add_work(int64_t time) { __atomic_fetch_add(&others_work, time, __ATOMIC_RELAXED); }

/* What other threads have done since this one last asked. */
static int64_t work_meanwhile(Watched *thread) {
    int64_t before = thread->others_work;
    thread->others_work = __atomic_load_n(&others_work, __ATOMIC_RELAXED);
    return thread->others_work - before;
}

/* An alarm runs on the wall clock, since the CPU's is too coarse. If it rings early, it is set again for the rest. */
void ticks_ring(Watched *thread, int64_t cpu) {
    int64_t rest = thread->due - cpu;
    threads_ring(thread->alarm, rest > SLACK ? rest : SLACK);
}

/* It starts at a random point of a gap, so that threads too short for a sample get their share between them. */
void ticks_start(Watched *thread) {
    threads_read(thread);
    if (thread->clocks.cpu < YOUNG) add_work(thread->clocks.queued);
    work_meanwhile(thread);
    thread->paid = thread->clocks.cpu - random_below(MEAN_GAP);
    thread->due = thread->paid + MEAN_GAP;
    ticks_ring(thread, thread->clocks.cpu);
}

/* A thread may be woken before the one that it waited for has booked its work. That is then taken off the same wait. */
static void book_wait(Watched *thread, Interval interval, int64_t others) {
    int64_t waiting = interval.waiting - others;
    if (interval.running > BRIEF) thread->waited_at = NULL;
    if (thread->waits_at) capture_charge_again(thread->waits_at, waiting + thread->poll_delay / 2);
    else if (waiting > 0) thread->unpaid_wait += waiting;
    else if (thread->waited_at && interval.waiting) capture_charge_again(thread->waited_at, waiting);
}

/* Books an interval that ended with the thread running. A wait that polls have found gets its last part. */
static void book(Watched *thread, Interval interval) {
    int64_t others = work_meanwhile(thread);
    if (stacks_acting()) book_wait(thread, interval, others);
    else add_work(interval.running + interval.queued);
    thread->polls = 0;
    thread->waits_at = NULL;
    thread->poll_delay = 0;
}

/* CPU time of the sampler's own is charged to nothing, and brings no sample nearer. */
static void skip(Watched *thread, int64_t time) {
    thread->paid += time;
    thread->due += time;
}

static void pay_wait(Watched *thread) {
    if (!stacks_acting() || thread->unpaid_wait < SLACK) return;
    thread->waited_at = capture_charge(0, thread->unpaid_wait);
    if (thread->waited_at) thread->unpaid_wait = 0;
    skip(thread, clock_now(CLOCK_THREAD_CPUTIME_ID) - thread->clocks.cpu);
}

/* Brings a running thread's books up to date. */
void ticks_settle(Watched *thread) { book(thread, threads_read(thread)); }

void ticks_after_wait(Watched *thread) {
    ticks_settle(thread);
    pay_wait(thread);
}

#if RUBY_API_VERSION_CODE < 30300
/* A deep stack can take longer than a gap. If that were sampled in turn, the program would never go on. */
static void pay_deferred(void *unused) {
    Watched *thread = threads_own();
    (void)unused;
    if (!thread || !thread->deferred) return;
    threads_mask(SIG_BLOCK);
    int64_t before = clock_now(CLOCK_THREAD_CPUTIME_ID);
    capture_charge(thread->deferred, 0);
    thread->deferred = 0;
    skip(thread, clock_now(CLOCK_THREAD_CPUTIME_ID) - before);
    threads_mask(SIG_UNBLOCK);
}

static void charge(Watched *thread, const ucontext_t *context, int64_t running) {
    if (capture_possible(context)) {
        capture_charge(running, 0);
        return;
    }
    thread->deferred += running;
    rb_postponed_job_register_one(0, pay_deferred, NULL);
}
#else
static void charge(Watched *thread, const ucontext_t *context, int64_t running) {
    (void)thread;
    (void)context;
    capture_charge(running, 0);
}
#endif

/* The clock is read again afterwards, so that the sample's own cost is charged to nothing. */
static void sample(Watched *thread, const ucontext_t *context) {
    charge(thread, context, thread->clocks.cpu - thread->paid);
    thread->paid = clock_now(CLOCK_THREAD_CPUTIME_ID);
    thread->due = thread->paid + next_gap();
}

/* The time that a poll took to reach the thread was waiting too, if the next one finds it still there. */
static void poll_action(Watched *thread, Interval interval, int64_t polling) {
    int64_t waiting = thread->unpaid_wait + thread->poll_delay + polling + interval.waiting - work_meanwhile(thread);
    Account *account = capture_charge(0, waiting);
    thread->unpaid_wait = account ? 0 : waiting;
    thread->poll_delay = interval.queued;
    if (account) thread->waits_at = account;
}

/* An alarm has found the thread in a system call that waits. Between two of those, a little CPU time is the polls' own. */
static void poll_wait(Watched *thread, Interval interval) {
    bool only_polled = thread->polls++ && interval.running < BRIEF;
    int64_t polling = only_polled ? interval.running : 0;
    skip(thread, polling);
    if (stacks_acting()) poll_action(thread, interval, polling);
    else if (!only_polled) add_work(interval.running);

    bool idle = !SEES_GVL && !stacks_acting() && thread->polls > MOST_POLLS;
    if (idle) threads_ring(thread->waker, MEAN_GAP);
    else threads_ring(thread->alarm, next_gap());
}

void ticks_alarm(Watched *thread, const ucontext_t *context) {
    Activity activity = capture_activity(context);
    Interval interval = threads_read(thread);
    if (activity == WAITING) {
        poll_wait(thread, interval);
        return;
    }
    /* After a wait, an alarm that is on time falls on a fair point of what follows. */
    bool fair = thread->polls && activity == RUNNING && !interval.queued;
    book(thread, interval);
    if (activity == RETURNING) pay_wait(thread);
    bool due = fair || thread->clocks.cpu + SLACK >= thread->due;
    if (due) sample(thread, context);
    ticks_ring(thread, due ? thread->paid : thread->clocks.cpu);
}

#endif
