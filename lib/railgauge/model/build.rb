# frozen_string_literal: true

module Railgauge
  # How to build a Ruby from source.
  class Build < Value
    defaults ref: nil, patches: [], configure: [], cflags: nil

    REMOTE = %r{\A(?:(?:https?|ssh|git|file)://|[\w.-]+@[\w.-]+:)} #: Regexp

    # A git URL, or the absolute path of a repository, a folder or a tarball.
    attr_reader :source #: String
    # Nil is a folder's files as they are, or a URL's default branch.
    attr_reader :ref #: String?
    attr_reader :patches #: Array[String]
    attr_reader :configure #: Array[String]
    attr_reader :cflags #: String?

    #: () -> bool
    def remote? = source.match?(REMOTE)
  end
end
