# frozen_string_literal: true

target :lib do
  check "lib"
  signature "sig"
  library "digest", "etc", "fileutils", "find", "json", "open3", "securerandom", "shellwords", "socket", "strscan",
    "time", "tmpdir", "uri", "yaml", "zlib", "cgi", "csv", "did_you_mean", "pathname", "ipaddr", "timeout",
    "openssl", "net-http", "stringio", "ripper", "erb"

  configure_code_diagnostics(Steep::Diagnostic::Ruby.strict)
end
