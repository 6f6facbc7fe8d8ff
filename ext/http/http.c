#include "http.h"

RUBY_FUNC_EXPORTED void Init_railgauge_http(void) {
    VALUE module = rb_define_module("RailgaugeHttp");
    define_fields(module);
    define_parser(module);
    define_sockets(module);
}
