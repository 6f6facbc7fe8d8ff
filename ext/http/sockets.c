/* Sends a request and reads its response. No call that holds the GVL can block. */
#include "http.h"

#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <ruby/io.h>
#include <ruby/thread.h>
#include <sys/socket.h>
#include <time.h>

enum { READ_BYTES = 256 * 1024, LONGEST_POLL_SECONDS = 3600 };

/* One for all of a thread's connections, since each piece is parsed before any other is read. */
static _Thread_local char buffer[READ_BYTES];

typedef struct {
    struct pollfd wanted;
    int milliseconds, ready, error;
} Poll;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void check(int error) {
    if (error != EAGAIN && error != EWOULDBLOCK && error != EINTR) rb_syserr_fail(error, NULL);
}

static void *run_poll(void *data) {
    Poll *call = data;
    call->ready = poll(&call->wanted, 1, call->milliseconds);
    call->error = errno;
    return NULL;
}

/* Whether the socket became ready before the deadline. If there is a block, that does the waiting. */
static bool await(VALUE socket, short event, double deadline) {
    if (rb_block_given_p()) return RTEST(rb_yield(event == POLLOUT ? Qtrue : Qfalse));

    for (double seconds; (seconds = deadline - now()) > 0;) {
        if (seconds > LONGEST_POLL_SECONDS) seconds = LONGEST_POLL_SECONDS;
        Poll call = {.wanted = {rb_io_descriptor(socket), event, 0}, .milliseconds = (int)(seconds * 1000) + 1};
        rb_thread_call_without_gvl(run_poll, &call, RUBY_UBF_IO, NULL);
        if (call.ready > 0) return true;
        if (call.ready < 0) check(call.error);
    }
    return false;
}

static bool send_all(VALUE socket, VALUE bytes, double deadline) {
    for (long sent = 0; sent < RSTRING_LEN(bytes);) {
        size_t left = (size_t)(RSTRING_LEN(bytes) - sent);
        ssize_t size = send(rb_io_descriptor(socket), RSTRING_PTR(bytes) + sent, left, MSG_DONTWAIT);
        if (size < 0) check(errno);
        else sent += size;
        if (sent < RSTRING_LEN(bytes) && !await(socket, POLLOUT, deadline)) return false;
    }
    return true;
}

/* A server that leaves Nagle's algorithm on, as WEBrick does, holds the rest of a reply back until its start is
 * acknowledged, and on a kept connection the kernel would put that off for 40 ms. */
static void acknowledge(VALUE socket) {
#ifdef TCP_QUICKACK
    int on = 1;
    if (setsockopt(rb_io_descriptor(socket), IPPROTO_TCP, TCP_QUICKACK, &on, sizeof on) < 0) check(errno);
#else
    (void)socket;
#endif
}

/* exchange(socket, bytes, parser, head_request, timeout_seconds) { |writing| ready }: the seconds to the last byte, or
 * nil past the timeout. The clock is read first, so a reply that comes whole is parsed untimed. */
static VALUE exchange(VALUE module, VALUE socket, VALUE bytes, VALUE parser_object, VALUE head_request, VALUE timeout) {
    (void)module;
    Check_Type(bytes, T_STRING);
    Parser *parser = parser_of(parser_object);
    parser_start(parser, RTEST(head_request));
    double started_at = now(), last_byte_at = started_at, deadline = started_at + NUM2DBL(timeout);
    if (!send_all(socket, bytes, deadline)) return Qnil;

    while (!parser_complete(parser)) {
        if (!await(socket, POLLIN, deadline)) return Qnil;

        ssize_t size = recv(rb_io_descriptor(socket), buffer, READ_BYTES, MSG_DONTWAIT);
        if (size < 0) {
            check(errno);
        } else if (size == 0) {
            parser_finish(parser);
        } else {
            last_byte_at = now();
            parser_feed(parser, (Span){buffer, buffer + size});
            if (!parser_complete(parser)) acknowledge(socket);
        }
    }
    return DBL2NUM(last_byte_at - started_at);
}

/* quiet?(socket): whether there is nothing to read, not even its end. */
static VALUE quiet(VALUE module, VALUE socket) {
    (void)module;
    struct pollfd wanted = {rb_io_descriptor(socket), POLLIN, 0};
    int ready;
    while ((ready = poll(&wanted, 1, 0)) < 0) check(errno);
    return ready ? Qfalse : Qtrue;
}

void define_sockets(VALUE module) {
    rb_define_singleton_method(module, "exchange", exchange, 5);
    rb_define_singleton_method(module, "quiet?", quiet, 1);
}
