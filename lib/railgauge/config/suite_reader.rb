# frozen_string_literal: true

module Railgauge
  module Config
    # Makes the workloads of a suite: the built-in one, or a checkout of ruby/ruby-bench.
    class SuiteReader
      CORE = "core" #: String

      # @rbs @folder: Folder
      # @rbs @section: Section

      # The built-in workloads that a field names, called after the entry that holds it.
      #: (String, Field) -> Array[Workload]
      def self.family(name, field)
        members = Builtin.named(field.choice(Builtin::NAMES))
        members.map { |builtin| builtin.workload(members.one? ? name : "#{name}-#{builtin.part}") }
      end

      #: (Folder, Section) -> void
      def initialize(folder, section)
        @folder = folder
        @section = section
      end

      #: (Field) -> Array[Workload]
      def read(field) = (field.word == CORE) ? core_workloads : checkout_workloads(field)

      private

      #: () -> Array[Workload]
      def core_workloads
        @section["category"]&.refuse("the core suite has no categories", hint: "choose its workloads with `only`")
        names = chosen("only", Builtin::NAMES)
        members = names.empty? ? Builtin::TABLE.values : names.flat_map { |name| Builtin.named(name) }
        members.uniq.map { |builtin| builtin.workload(builtin.name) }
      end

      #: (Field) -> Array[Workload]
      def checkout_workloads(field)
        checkout = RubyBenchCheckout.new(@folder.find(field))
        if checkout.scripts.empty?
          field.expected("`#{CORE}` or a checkout of ruby-bench",
            hint: "there are no scripts in #{checkout.scripts_folder}")
        end
        names = chosen_benchmarks(checkout)
        if names.empty?
          field.refuse("the suite has nothing to run", hint: "choose other workloads with `only` or `category`")
        end
        reader = ScriptReader.new(@folder, @section)
        names.map do |name|
          workload = reader.workload_of(Name.from(name), checkout.scripts.fetch(name))
          in_ractors?(checkout, name) ? workload.with(ractors: 0) : workload
        end
      end

      #: (RubyBenchCheckout, String) -> bool
      def in_ractors?(checkout, name)
        return true if checkout.needs_ractors?(name)

        categories = checkout.names_by_category
        asked = chosen("category", categories.keys) & RubyBenchCheckout::RACTOR_CATEGORIES.keys
        checkout.bears_ractors?(name) && asked.any? { |category| categories.fetch(category).include?(name) }
      end

      # Names and categories add up.
      #: (RubyBenchCheckout) -> Array[String]
      def chosen_benchmarks(checkout)
        categories = checkout.names_by_category
        by_name = chosen("only", checkout.names)
        by_category = chosen("category", categories.keys).flat_map { |category| categories.fetch(category) }
        names = by_name | by_category
        names.empty? ? checkout.ordinary_names : names
      end

      # Empty only if the key is not given.
      #: (String, Array[String]) -> Array[String]
      def chosen(key, known)
        field = @section[key]
        return [] unless field

        field.filled_list.map { |item| item.name_among(known) }
      end
    end
  end
end
