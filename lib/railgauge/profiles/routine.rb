# frozen_string_literal: true

module Railgauge
  module Profiles
    # A method, a template or a file's top level.
    # Its name is the same in every revision and Ruby, although paths, lines and labels differ.
    class Routine
      BLOCK = /\A(?:(?:block|rescue|ensure)(?: \(\d+ levels\))? in )+/ #: Regexp
      ADDRESS = /:0x\h+/ #: Regexp
      SINGLETON_CLASS = /\A(?:#<Class:|<(?:Class|Module)::)([\w:]+)>#/ #: Regexp
      # Rails compiles a template into a method whose name holds hashes, and Tilt into one named after a thread.
      TEMPLATE = /(?:_\w+___?\d+_+\d+|__tilt_\d+)\z/ #: Regexp
      TOP_LEVEL = /\A<(main|top \(required\)|compiled)>\z/ #: Regexp
      WITH_OWNER = /\A[\w:#<> ]+[#.]./ #: Regexp
      GEM_FOLDER = %r{\A.*/gems/([^/]+?)-\d[^/]*/} #: Regexp
      STANDARD_LIBRARY = %r{\A/.*/(?:lib/ruby|jruby)/[^/]+/} #: Regexp

      attr_reader :name #: String
      # Nil for a function in C, or one that is built into Ruby.
      attr_reader :file #: String?
      attr_reader :line #: Integer?
      # Whether it is the program's own code.
      attr_reader :own #: bool

      # `path` is relative if it is within the program.
      #: (String, String?) -> String
      def self.name_for(label, path)
        name = label.sub(BLOCK, "").gsub(ADDRESS, "").sub(SINGLETON_CLASS, '\1.')
        return name unless path

        short_path = path.sub(GEM_FOLDER, '\1/').sub(STANDARD_LIBRARY, "")
        return short_path if name.match?(TEMPLATE) || name.match?(TOP_LEVEL)

        name.match?(WITH_OWNER) ? name : "#{name} (#{short_path})"
      end

      #: (String, ?file: String?, ?line: Integer?, ?own: bool) -> void
      def initialize(name, file: nil, line: nil, own: false)
        @name = name
        @file = file
        @line = line
        @own = own
      end

      # Whether it only stands for something else, as "(all)" and "(new Proc)" do.
      #: () -> bool
      def placeholder? = name.start_with?("(")
    end
  end
end
