/* Puts one HTTP/1 response together from the pieces that arrive. It accepts what llhttp does, and refuses in its words.
 * Its subclass in Ruby has `decode`, and raises the errors in the methods whose names start with `refuse_`. */
#include "http.h"

enum { MAX_BYTES = 64 * 1024 * 1024, USUAL_HEAD_BYTES = 16 * 1024 };

/* What comes next. Those before BODY are read line by line. */
typedef enum { STATUS_LINE, HEADERS, CHUNK_SIZE, CHUNK_END, TRAILERS, BODY, CHUNK, UNTIL_CLOSE, NOTHING } Part;

/* What one head says. An interim response, such as 103 Early Hints, has a head of its own before the real one. */
typedef struct {
    int status;
    uint64_t length;
    bool has_fields, has_length, has_transfer_coding, chunked, encoded, persists, closes;
} Head;

typedef struct {
    Part part;
    Head head;
    long received_bytes, lines_size, line_start;
    uint64_t bytes_to_go;
    bool answers_head_request, had_head, complete, keep_alive;
    VALUE head_text, body;
} Response;

struct Parser {
    VALUE self;
    Response response;
    /* The head so far, or the line of the body's framing that is under way. */
    char *lines;
    long lines_capacity;
};

NORETURN(static void refuse(Parser *parser, const char *method, int count, const VALUE *arguments));
static void refuse(Parser *parser, const char *method, int count, const VALUE *arguments) {
    parser->response.keep_alive = false;
    rb_funcallv(parser->self, rb_intern(method), count, arguments);
    rb_raise(rb_eRuntimeError, "%s did not raise", method);
}

/* What a server sent in place of a head tells the most about it. */
NORETURN(static void malformed(Parser *parser, const char *reason));
static void malformed(Parser *parser, const char *reason) {
    const Response *response = &parser->response;
    if (response->complete) reason = "more follows the end of the response";

    VALUE opening = response->had_head ? Qnil : rb_str_new(parser->lines, response->lines_size);
    VALUE arguments[] = {rb_str_new_cstr(reason), opening};
    refuse(parser, "refuse_malformed", 2, arguments);
}

static void require(Parser *parser, bool holds, const char *reason) {
    if (!holds) malformed(parser, reason);
}

static void limit_size(Parser *parser, uint64_t bytes) {
    if (bytes > MAX_BYTES) refuse(parser, "refuse_size", 0, NULL);
}

static bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }

static int hex_value(char byte) {
    if (is_digit(byte)) return byte - '0';
    return lower(byte) >= 'a' && lower(byte) <= 'f' ? lower(byte) - 'a' + 10 : -1;
}

static bool is_name_byte(char byte) {
    if ((lower(byte) >= 'a' && lower(byte) <= 'z') || byte == '-' || is_digit(byte)) return true;
    return byte != '\0' && strchr("!#$%&'*+.^_`|~ ", byte);
}

static bool is_value_byte(char byte) { return ((unsigned char)byte >= ' ' && byte != 0x7f) || byte == '\t'; }

static const char *skip_value(Span span) {
    while (span.from < span.to && is_value_byte(*span.from)) span.from++;
    return span.from;
}

/* A line ends in LF, so a look at any byte up to the first that is wrong stays within it. */
static bool at_crlf(const char *next) { return next[0] == '\r' && next[1] == '\n'; }

/* Also for a line that is not whole yet, since another protocol may never send a line break. */
static void check_protocol(Parser *parser, Span line) {
    size_t size = span_size(line) < 5 ? (size_t)span_size(line) : 5;
    require(parser, memcmp(line.from, "HTTP/", size) == 0, "Expected HTTP/");
}

static void take_status_line(Parser *parser, Span line) {
    check_protocol(parser, line);
    const char *version = line.from + 5;
    require(parser, is_digit(version[0]), "Invalid major version");
    require(parser, version[1] == '.', "Expected dot");
    require(parser, is_digit(version[2]), "Invalid minor version");
    int tenths = (version[0] - '0') * 10 + version[2] - '0';
    require(parser, tenths == 11 || tenths == 10 || tenths == 9 || tenths == 20, "Invalid HTTP version");
    require(parser, version[3] == ' ', "Expected space after version");

    int status = 0;
    const char *next = version + 4;
    for (; is_digit(*next); next++) {
        status = status * 10 + *next - '0';
        require(parser, status < 1000, "Response overflow");
    }
    require(parser, status >= 100 && (*next == ' ' || *next == '\n' || at_crlf(next)), "Invalid response status");
    parser->response.head = (Head){.status = status, .persists = tenths == 11};
    parser->response.part = HEADERS;
}

static void take_length(Parser *parser, Head *head, Span value) {
    require(parser, span_size(value) > 0, "Empty Content-Length");
    require(parser, !head->has_length, "Duplicate Content-Length");
    head->has_length = true;
    for (const char *digit = value.from; digit < value.to; digit++) {
        require(parser, is_digit(*digit), "Invalid character in Content-Length");
        require(parser, head->length < UINT64_MAX / 10, "Content-Length overflow");
        head->length = head->length * 10 + (uint64_t)(*digit - '0');
    }
}

/* Takes the first item off a list with commas. */
static Span shift_item(Span *list) {
    Span item = {list->from, span_find(*list, ',')};
    list->from = item.to < list->to ? item.to + 1 : list->to;
    return span_trimmed(item);
}

static void take_field(Parser *parser, Head *head, Span name, Span value) {
    if (SPELLS(name, "content-length")) {
        take_length(parser, head, value);
    } else if (SPELLS(name, "content-encoding")) {
        head->encoded = true;
    } else if (SPELLS(name, "transfer-encoding")) {
        while (span_size(value) > 0) {
            head->has_transfer_coding = true;
            head->chunked = SPELLS(shift_item(&value), "chunked");
        }
    } else if (SPELLS(name, "connection") || SPELLS(name, "proxy-connection")) {
        while (span_size(value) > 0) {
            Span option = shift_item(&value);
            head->closes |= SPELLS(option, "close");
            head->persists |= SPELLS(option, "keep-alive");
        }
    }
    bool framed_twice = head->has_length && head->has_transfer_coding;
    require(parser, !framed_twice, "Content-Length can't be present with Transfer-Encoding");
}

static Span checked_value(Parser *parser, Span rest_of_line) {
    const char *end = skip_value(rest_of_line);
    require(parser, *end == '\r', "Invalid header value char");
    require(parser, at_crlf(end), "Missing expected LF after header value");
    return span_trimmed((Span){rest_of_line.from, end});
}

/* A line that starts with a space goes on with the value above it. */
static void take_field_line(Parser *parser, Head *head, Span line) {
    if (*line.from == ' ' || *line.from == '\t') {
        require(parser, head->has_fields, "Unexpected space after start line");
        checked_value(parser, line);
        return;
    }

    Span name = {line.from, line.from};
    while (is_name_byte(*name.to)) name.to++;
    require(parser, *name.to == ':', "Invalid header token");
    Span bare = span_trimmed(name);
    bool frames = SPELLS(bare, "content-length") || SPELLS(bare, "transfer-encoding") || SPELLS(bare, "connection");
    require(parser, bare.to == name.to || !frames, "Invalid header field char");
    head->has_fields = true;
    take_field(parser, head, name, checked_value(parser, (Span){name.to + 1, line.to}));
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
