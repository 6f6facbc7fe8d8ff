# frozen_string_literal: true

target :lib do
  check "lib"
  signature "sig"
  library "digest", "etc", "fileutils", "find", "json", "open3", "securerandom", "shellwords", "socket", "strscan",
    "time", "tmpdir", "uri", "yaml", "zlib", "cgi", "csv", "did_you_mean", "pathname"

  configure_code_diagnostics(Steep::Diagnostic::Ruby.default) do |diagnostics|
    # Every `[]` and `{}` would need a comment; their use is still checked where they are passed on.
    diagnostics[Steep::Diagnostic::Ruby::UnannotatedEmptyCollection] = nil
  end
end
