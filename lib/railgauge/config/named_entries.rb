# frozen_string_literal: true

module Railgauge
  module Config
    # Reads `workloads` or `variants`: a map from names of the user's choice to their settings.
    class NamedEntries
      # @rbs @key: String
      # @rbs @entry_keys: Keys
      # @rbs @most: Integer

      #: (String, Keys, most: Integer) -> void
      def initialize(key, entry_keys, most:)
        @key = key
        @entry_keys = entry_keys
        @most = most
      end

      #: (Section) -> Hash[String, Node]
      def read(experiment)
        example = "#{@key}: {#{@entry_keys.example}}"
        field = experiment.fetch(@key, hint: "add `#{example}`")
        entries = field.entries(example:)
        check_count(field, entries.size)
        entries.each do |name, node|
          Name.check(name, node.location)
          refuse_stray_key(name, node)
        end
      end

      private

      #: (Field, Integer) -> void
      def check_count(field, count)
        if count.zero?
          field.refuse("#{@key} is empty", hint: "indent at least one under it, like `#{@entry_keys.example}`")
        elsif count > @most
          field.refuse("there are #{count} #{@key}, and the most is #{@most}", hint: "split the experiment")
        end
      end

      # Wrong indentation turns a key into a name, and in `{jit:off}` a whole setting would become a plain variant.
      #: (String, Node) -> void
      def refuse_stray_key(name, node)
        key = name[/\A[^:=]*/].to_s
        return unless @entry_keys.names.include?(key)
        return if node.map? || (node.null? && key == name)

        raise InputError.new("`#{key}` stands where a name should be",
          at: node.location, hint: "that key belongs #{@entry_keys.place}, like `#{@entry_keys.example}`")
      end
    end
  end
end
