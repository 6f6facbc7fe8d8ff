/* Puts one HTTP/1 response together from the pieces that arrive. It accepts what llhttp does, and refuses in its words.
 * Its subclass in Ruby has `decode`, and raises the errors in the methods whose names start with `refuse_`. */
#include "parser.h"

enum { MAX_BYTES = 64 * 1024 * 1024, USUAL_HEAD_BYTES = 16 * 1024 };

NORETURN(static void refuse(Parser *parser, const char *method, int count, const VALUE *arguments));
static void refuse(Parser *parser, const char *method, int count, const VALUE *arguments) {
    parser->response.keep_alive = false;
    rb_funcallv(parser->self, rb_intern(method), count, arguments);
    rb_raise(rb_eRuntimeError, "%s did not raise", method);
}

/* What a server sent in place of a head tells the most about it. */
void malformed(Parser *parser, const char *reason) {
    const Response *response = &parser->response;
    if (response->complete) reason = "more follows the end of the response";

    VALUE opening = response->had_head ? Qnil : rb_str_new(parser->lines, response->lines_size);
    VALUE arguments[] = {rb_str_new_cstr(reason), opening};
    refuse(parser, "refuse_malformed", 2, arguments);
}

static void limit_size(Parser *parser, uint64_t bytes) {
    if (bytes > MAX_BYTES) refuse(parser, "refuse_size", 0, NULL);
}

static int hex_value(char byte) {
    if (is_digit(byte)) return byte - '0';
    return lower(byte) >= 'a' && lower(byte) <= 'f' ? lower(byte) - 'a' + 10 : -1;
}

static void end_response(Response *response) {
    response->complete = true;
    response->part = NOTHING;
}

/* A reply that has no body is complete with its head, even if that announces one. */
static void start_body(Parser *parser) {
    Response *response = &parser->response;
    const Head *head = &response->head;
    bool never_has_body = head->status == 204 || head->status == 304;
    bool states_end = head->chunked || head->has_length || never_has_body;
    response->keep_alive = states_end && head->persists && !head->closes;
    response->complete = never_has_body || response->answers_head_request;
    response->bytes_to_go = head->length;
    if (!response->complete) limit_size(parser, head->length);

    if (head->chunked) response->part = CHUNK_SIZE;
    else if (!states_end) response->part = UNTIL_CLOSE;
    else if (head->length > 0) response->part = BODY;
    else end_response(response);
}

static void end_head(Parser *parser, Span blank_line) {
    Response *response = &parser->response;
    response->had_head = true;
    require(parser, at_crlf(blank_line.from), "its lines do not end in CRLF");
    require(parser, response->head.status != 101, "it switches to another protocol");
    if (response->head.status < 200) {
        response->part = STATUS_LINE;
        return;
    }

    response->head_text = rb_str_new(parser->lines, blank_line.from - parser->lines);
    start_body(parser);
}

static void take_chunk_size(Parser *parser, Span line) {
    uint64_t size = 0;
    const char *next = line.from;
    for (; hex_value(*next) >= 0; next++) {
        require(parser, size <= UINT64_MAX / 16, "Chunk size overflow");
        size = size * 16 + (uint64_t)hex_value(*next);
    }
    require(parser, next > line.from && (*next == ';' || at_crlf(next)), "Invalid character in chunk size");
    require(parser, at_crlf(skip_value((Span){next, line.to})), "Invalid character in chunk extensions");
    limit_size(parser, size);
    parser->response.bytes_to_go = size;
    parser->response.part = size > 0 ? CHUNK : TRAILERS;
}

static void take_line(Parser *parser, Span line) {
    Response *response = &parser->response;
    bool blank = *line.from == '\n' || at_crlf(line.from);
    switch (response->part) {
    case STATUS_LINE:
        take_status_line(parser, line);
        break;
    case HEADERS:
        if (blank) end_head(parser, line);
        else take_field_line(parser, &response->head, line);
        break;
    case CHUNK_SIZE:
        take_chunk_size(parser, line);
        break;
    case CHUNK_END:
        require(parser, at_crlf(line.from), "Invalid character in chunk size");
        response->part = CHUNK_SIZE;
        break;
    default:
        /* Trailers are checked, and have no say. */
        if (blank) end_response(response);
        else take_field_line(parser, &(Head){.has_fields = true}, line);
    }
}

static void keep(Parser *parser, Span bytes) {
    long size = parser->response.lines_size + span_size(bytes);
    if (size > parser->lines_capacity) {
        parser->lines = ruby_xrealloc(parser->lines, (size_t)size * 2);
        parser->lines_capacity = size * 2;
    }
    /* NOLINTNEXTLINE(clang-analyzer-security.insecureAPI.*): there is room, and glibc has no memcpy_s. */
    memcpy(parser->lines + parser->response.lines_size, bytes.from, (size_t)span_size(bytes));
    parser->response.lines_size = size;
}

/* This and the two that follow give the end of what they have used, which is at least a byte. */
static const char *read_line(Parser *parser, Span piece) {
    Response *response = &parser->response;
    bool between_messages = response->part == STATUS_LINE && response->lines_size == 0;
    if (between_messages && (*piece.from == '\r' || *piece.from == '\n')) return piece.from + 1;

    const char *line_feed = span_find(piece, '\n');
    bool whole = line_feed < piece.to;
    Span used = {piece.from, whole ? line_feed + 1 : piece.to};
    keep(parser, used);
    Span line = {parser->lines + response->line_start, parser->lines + response->lines_size};
    if (whole) {
        take_line(parser, line);
        if (response->part != HEADERS) response->lines_size = 0;
        response->line_start = response->lines_size;
    } else if (response->part == STATUS_LINE) {
        check_protocol(parser, line);
    }
    return used.to;
}

static const char *read_body(Parser *parser, Span piece) {
    Response *response = &parser->response;
    require(parser, !response->complete, NULL);
    bool counted = response->part != UNTIL_CLOSE;
    long size = span_size(piece), to_go = (long)response->bytes_to_go;
    if (counted && to_go < size) size = to_go;

    if (NIL_P(response->body)) response->body = rb_str_buf_new(counted ? to_go : size);
    rb_str_cat(response->body, piece.from, size);
    if (counted) response->bytes_to_go -= (uint64_t)size;
    if (counted && size == to_go) {
        if (response->part == CHUNK) response->part = CHUNK_END;
        else end_response(response);
    }
    return piece.from + size;
}

/* What follows the last response of a connection can be taken for no other. */
static const char *read_surplus(Parser *parser, Span piece) {
    if (!parser->response.keep_alive) return piece.to;

    require(parser, *piece.from == '\r' || *piece.from == '\n', NULL);
    return piece.from + 1;
}

void parser_start(Parser *parser, bool answers_head_request) {
    parser->response = (Response){.answers_head_request = answers_head_request, .head_text = Qnil, .body = Qnil};
    if (parser->lines_capacity > USUAL_HEAD_BYTES) {
        ruby_xfree(parser->lines);
        parser->lines = NULL;
        parser->lines_capacity = 0;
    }
}

void parser_feed(Parser *parser, Span piece) {
    Response *response = &parser->response;
    response->received_bytes += span_size(piece);
    limit_size(parser, (uint64_t)response->received_bytes);
    while (piece.from < piece.to) {
        if (response->part < BODY) piece.from = read_line(parser, piece);
        else if (response->part < NOTHING) piece.from = read_body(parser, piece);
        else piece.from = read_surplus(parser, piece);
    }
    /* The next response would start in the middle of a line. */
    if (response->complete && response->lines_size > 0) response->keep_alive = false;
}

/* The server has closed the connection, which ends a body that has no stated length and cuts any other short. */
void parser_finish(Parser *parser) {
    Response *response = &parser->response;
    response->keep_alive = false;
    if (response->part == UNTIL_CLOSE) end_response(response);
    if (response->complete) return;

    VALUE answered = response->received_bytes > 0 ? Qtrue : Qfalse;
    refuse(parser, "refuse_closing", 1, &answered);
}

bool parser_complete(const Parser *parser) { return parser->response.complete; }

static void mark(void *data) {
    const Parser *parser = data;
    rb_gc_mark(parser->self);
    rb_gc_mark(parser->response.head_text);
    rb_gc_mark(parser->response.body);
}

static void release(void *data) {
    ruby_xfree(((Parser *)data)->lines);
    ruby_xfree(data);
}

static const rb_data_type_t TYPE = {
    .wrap_struct_name = "RailgaugeHttp::Parser",
    .function = {.dmark = mark, .dfree = release},
    .flags = RUBY_TYPED_FREE_IMMEDIATELY
};

Parser *parser_of(VALUE object) { return rb_check_typeddata(object, &TYPE); }

static VALUE start(VALUE self, VALUE answers_head_request) {
    parser_start(parser_of(self), RTEST(answers_head_request));
    return Qnil;
}

static VALUE allocate(VALUE class) {
    Parser *parser;
    VALUE self = TypedData_Make_Struct(class, Parser, &TYPE, parser);
    parser->self = self;
    parser_start(parser, false);
    return self;
}

static VALUE feed(VALUE self, VALUE piece) {
    Check_Type(piece, T_STRING);
    parser_feed(parser_of(self), span_of(piece));
    RB_GC_GUARD(piece);
    return self;
}

static VALUE finish(VALUE self) {
    parser_finish(parser_of(self));
    return Qnil;
}

static const Response *response_of(VALUE self) { return &parser_of(self)->response; }
static VALUE complete(VALUE self) { return response_of(self)->complete ? Qtrue : Qfalse; }
static VALUE reusable(VALUE self) { return response_of(self)->keep_alive ? complete(self) : Qfalse; }
static VALUE or_empty(VALUE text) { return NIL_P(text) ? rb_str_new(NULL, 0) : text; }

/* take(class, request, seconds): class.new(request, status, head, body, seconds). It forgets the body, or every idle
 * connection would keep its last one alive. */
static VALUE take(VALUE self, VALUE class, VALUE request, VALUE seconds) {
    Response *response = &parser_of(self)->response;
    VALUE head = or_empty(response->head_text), body = or_empty(response->body);
    response->body = Qnil;
    if (response->head.encoded) body = rb_funcall(self, rb_intern("decode"), 2, head, body);

    VALUE arguments[] = {request, INT2FIX(response->head.status), head, body, seconds};
    return rb_class_new_instance(5, arguments, class);
}

void define_parser(VALUE module) {
    VALUE class = rb_define_class_under(module, "Parser", rb_cObject);
    rb_define_alloc_func(class, allocate);
    rb_define_const(class, "MAX_BYTES", INT2FIX(MAX_BYTES));
    rb_define_method(class, "start", start, 1);
    rb_define_method(class, "<<", feed, 1);
    rb_define_method(class, "finish", finish, 0);
    rb_define_method(class, "complete?", complete, 0);
    rb_define_method(class, "reusable?", reusable, 0);
    rb_define_method(class, "take", take, 3);
}
