/* The native threads that are sampled, with their timers and clocks. */
#include "sampler.h"

#ifdef KNOWN_PLATFORM

#include <fcntl.h>
#include <pthread.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { MOST_THREADS = 4096, NANOSECONDS = 1000 * 1000 * 1000 };

static Watched threads[MOST_THREADS];
static int used;
static pthread_key_t at_exit;
static THREAD_LOCAL Watched *own;
static THREAD_LOCAL pid_t own_id;

int64_t clock_now(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (int64_t)time.tv_sec * NANOSECONDS + time.tv_nsec;
}

static pid_t running_id(void) {
    if (!own_id) own_id = (pid_t)syscall(SYS_gettid);
    return own_id;
}

Watched *threads_own(void) {
    pid_t id = running_id();
    if (own && own->id == id) return own;
    for (int at = 0; at < used; at++) {
        if (threads[at].id == id) return own = &threads[at];
    }
    return NULL;
}

static void release(Watched *thread) {
    timer_t alarm = thread->alarm;
    timer_t waker = thread->waker;
    if (!__atomic_exchange_n(&thread->id, 0, __ATOMIC_ACQ_REL)) return;
    timer_delete(alarm);
    if (!SEES_GVL) timer_delete(waker);
}

static void exiting(void *unused) {
    Watched *thread = threads_own();
    (void)unused;
    if (thread) release(thread);
}

void threads_prepare(void) { pthread_key_create(&at_exit, exiting); }

static bool make_timer(clockid_t clock, pid_t id, timer_t *timer) {
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = ALARM_SIGNAL};
    /* Older C libraries have no name for the field of the thread, which is the first after these. */
    *(pid_t *)(&event.sigev_notify + 1) = id;
    return timer_create(clock, &event, timer) == 0;
}

/* As Linux numbers them. pthread_getcpuclockid does the same, but Ruby gives no pthread_t. */
static clockid_t cpu_clock_of(pid_t id) { return (clockid_t)(~(unsigned)id << 3 | 6U); }

Watched *threads_watch(pid_t id) {
    Watched fresh = {.id = id ? id : running_id()};
    if (!make_timer(CLOCK_MONOTONIC, fresh.id, &fresh.alarm)) return NULL;
    if (!SEES_GVL && !make_timer(cpu_clock_of(fresh.id), fresh.id, &fresh.waker)) {
        timer_delete(fresh.alarm);
        return NULL;
    }
    if (!id) pthread_setspecific(at_exit, threads);

    for (int at = 0; at < MOST_THREADS; at++) {
        pid_t nobody = 0;
        if (!__atomic_compare_exchange_n(&threads[at].id, &nobody, fresh.id, false, __ATOMIC_ACQ_REL, __ATOMIC_RELAXED)) continue;
        threads[at] = fresh;
        if (at >= used) __atomic_fetch_add(&used, 1, __ATOMIC_ACQ_REL);
        return &threads[at];
    }
    release(&fresh);
    return NULL;
}

/* It rings once. */
void threads_ring(timer_t timer, int64_t after) {
    struct itimerspec when = {.it_value = {.tv_sec = after / NANOSECONDS, .tv_nsec = after % NANOSECONDS}};
    timer_settime(timer, 0, &when, NULL);
}

/* Shuts the running thread's alarm out with SIG_BLOCK, and lets it in again with SIG_UNBLOCK. */
void threads_mask(int how) {
    sigset_t alarm;
    sigemptyset(&alarm);
    sigaddset(&alarm, ALARM_SIGNAL);
    pthread_sigmask(how, &alarm, NULL);
}

void threads_silence(const Watched *thread) {
    threads_ring(thread->alarm, 0);
    if (!SEES_GVL) threads_ring(thread->waker, 0);
}

void threads_release(void) {
    for (int at = 0; at < used; at++) release(&threads[at]);
}

/* A forked process has none of its parent's threads or timers. */
void threads_forget(void) {
    for (int at = 0; at < used; at++) threads[at].id = 0;
    own_id = 0;
}

/* The second number of the file, or 0 without /proc. It is not kept open, since a program may close every file. */
static int64_t time_queued(void) {
    char text[80];
    int file = open("/proc/thread-self/schedstat", O_RDONLY | O_CLOEXEC);
    if (file < 0) return 0;
    ssize_t length = read(file, text, sizeof(text));
    close(file);

    int64_t queued = 0;
    int field = 0;
    for (ssize_t at = 0; at < length && field < 2; at++) {
        if (text[at] == ' ') field++;
        else if (field == 1) queued = queued * 10 + (text[at] - '0');
    }
    return queued;
}

static int64_t times_blocked(void) {
    struct rusage usage;
    return getrusage(RUSAGE_THREAD, &usage) ? 0 : usage.ru_nvcsw;
}

/* Of the running thread, since its last reading. If it never gave up the CPU, all its time off it was taken from it. */
Interval threads_read(Watched *thread) {
    Clocks before = thread->clocks;
    Clocks *now = &thread->clocks;
    now->cpu = clock_now(CLOCK_THREAD_CPUTIME_ID);
    now->wall = clock_now(CLOCK_MONOTONIC);
    int64_t running = now->cpu - before.cpu;
    int64_t away = now->wall - before.wall - running;
    if (away < SLACK) return (Interval){running, 0, 0};

    now->queued = time_queued();
    now->blocks = times_blocked();
    int64_t queued = now->queued - before.queued;
    if (queued < 0) queued = 0;
    if (queued > away || now->blocks == before.blocks) queued = away;
    return (Interval){running, queued, away - queued};
}

#endif
