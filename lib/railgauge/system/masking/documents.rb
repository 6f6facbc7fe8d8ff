# frozen_string_literal: true

module Railgauge
  module System
    module Masking
      # Reads the secrets out of the texts that an app keeps them in. A damaged text gives what can be made out, since
      # the app's own complaint may quote it.
      module Documents
        # @rbs!
        #   type entry = [String, String]

        ASSIGNMENT = /
          ^[ \t]* (?:export[ \t]+)? ([\w.-]+) [ \t]* (?:=|:[ \t]) [ \t]*
          (?: "((?:[^"\\]|\\.)*+)" | '([^']*+)' | ([^\r\n]*) )
        /x #: Regexp
        COMMENT = /[ \t]+#.*/ #: Regexp
        COMPUTED = /<%|\A[*&$]/ #: Regexp
        ESCAPES = {
          "\\n" => "\n", "\\r" => "\r", '\\"' => '"', "\\\\" => "\\", "\\$" => "$"
        }.freeze #: Hash[String, String]

        # Of a .env file, where a secret can have any name.
        #: (String) -> Array[String]
        def self.dotenv(text)
          entries = assignments_in(text)
          unnamed = entries.select { |name, value| Values.suspect?(value) && !place?(name, value) }
          named_in(entries) + unnamed.map(&:last)
        end

        # Of decrypted credentials, which hold nothing else.
        #: (String) -> Array[String]
        def self.credentials(text)
          entries = yaml_entries_in(text)
          named_in(entries) + entries.reject { |name, value| place?(name, value) }.map(&:last)
        end

        # Of a file of settings in YAML, which may have ERB in it.
        #: (String) -> Array[String]
        def self.settings(text)
          written = assignments_in(text).reject { |_name, value| value.match?(COMPUTED) }
          named_in(written) + Shapes.values_in(text)
        end

        # The values with a secret's name, and the secrets within the others, such as a URL's password.
        #: (Array[entry]) -> Array[String]
        def self.named_in(entries)
          named = entries.select { |name, _value| Names.secret?(name) }
          named.map(&:last) + entries.flat_map { |_name, value| Shapes.values_in(value) }
        end

        #: (String, String) -> bool
        def self.place?(name, value) = Names.place?(name) || Values.service_address?(value)

        # Parsers differ on escapes and comments, so a value comes both as written and as read.
        #: (String) -> Array[entry]
        def self.assignments_in(text)
          entries = [] #: Array[entry]
          Utf8.scrubbed(text).delete_prefix("\uFEFF").scan(ASSIGNMENT) do |name, double_quoted, single_quoted, bare|
            written = (double_quoted || single_quoted || bare).to_s.strip
            read = bare ? written.sub(COMMENT, "") : written.gsub(/\\[nr"\\$]/, ESCAPES)
            entries << [name.to_s, read]
            entries << [name.to_s, written] unless bare || written == read
            entries << [name.to_s, read.sub(/#.*/, "")] if bare && read.include?("#")
          end
          entries
        end

        # The parser is loaded only now, since `Railgauge.profile` masks within an app that may name another version.
        #: (String) -> Array[entry]
        def self.yaml_entries_in(text)
          require "psych"
          entries_under(Psych.parse_stream(Utf8.scrubbed(text)), "")
        rescue Psych::SyntaxError
          assignments_in(text)
        end

        #: (Psych::Nodes::Node, String) -> Array[entry]
        def self.entries_under(node, name)
          return [[name, node.value]] if node.is_a?(Psych::Nodes::Scalar)

          children = node.children.to_a
          return children.flat_map { |child| entries_under(child, name) } unless node.is_a?(Psych::Nodes::Mapping)

          children.each_slice(2).flat_map do |pair|
            key = pair.fetch(0)
            entries_under(pair.fetch(1), key.is_a?(Psych::Nodes::Scalar) ? key.value : name)
          end
        end
        private_class_method :place?, :assignments_in, :yaml_entries_in, :entries_under
      end
    end
  end
end
