# frozen_string_literal: true

module Railgauge
  module Profiles
    # A method, a template or a file's top level. Its name is the same in every revision and Ruby, although paths, lines and labels differ.
    class Routine
      BLOCK = /\A(?:(?:block|rescue|ensure)(?: \(\d+ levels\))? in )+/ #: Regexp
      # Rails compiles a template into a method whose name holds hashes.
      TEMPLATE = /_\w+___?\d+_+\d+\z/ #: Regexp
      ADDRESS = /:0x\h+/ #: Regexp
      GEM = %r{\A.*/gems/([^/]+?)-\d[^/]*/} #: Regexp

      attr_reader :name #: String
      # Nil for a function in C, or one that is built into Ruby.
      attr_reader :file #: String?
      attr_reader :line #: Integer?
      # Whether it is the program's own code.
      attr_reader :own #: bool

      # `path` is relative if it is within the program.
      #: (String, String?) -> String
      def self.name_for(label, path)
        name = label.sub(BLOCK, "").gsub(ADDRESS, "").sub(/\A(?:#<Class:|<(?:Class|Module)::)([\w:]+)>#/, '\1.')
        return name unless path

        short = path.sub(GEM, '\1/').sub(%r{\A/.*/(?:lib/ruby|jruby)/[^/]+/}, "")
        return short if name.match?(TEMPLATE) || name.match?(/\A<(main|top \(required\)|compiled)>\z/)

        name.match?(/\A[\w:#<> ]+[#.]./) ? name : "#{name} (#{short})"
      end

      #: (String, ?file: String?, ?line: Integer?, ?own: bool) -> void
      def initialize(name, file: nil, line: nil, own: false)
        @name = name
        @file = file
        @line = line
        @own = own
      end
    end
  end
end
