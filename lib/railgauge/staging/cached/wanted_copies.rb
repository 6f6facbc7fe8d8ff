# frozen_string_literal: true

module Railgauge
  module Staging
    module Cached
      # The databases and caches that a variant's program has asked for today, under the same configuration. Knowing
      # them spares a boot. A program finds a copy by what it asks for, so one that it no longer wants is only idle.
      class WantedCopies
        CONFIGURATION = %r{\A(config/.*\.(rb|yml|enc|key)|\.env[^/]*|config\.ru|Gemfile\.lock)\z}n #: Regexp

        # @rbs @shelf: System::Caching::Shelf
        # @rbs @seal: System::Caching::Seal

        #: (Slot) -> bool
        def self.possible?(slot) = slot.self_contained? && !slot.workload.root.include?(Memory::SENT_OVER_SSH)

        #: (Slot) -> void
        def initialize(slot)
          @shelf = System::Caching::Shelf.new("setup")
          workload = slot.workload
          named = VariantFiles.digests([workload.scenario, workload.script].compact).values
          program = ["wanted copies", workload.root, workload.name, *workload.command, *workload.setup.flatten, *named]
          variables = System::Caching::Surroundings.variables(slot.commands.plain_ruby.env.except("RAILGAUGE_VARIANT"))
          terms = [*program, *variables, *configuration_of(slot), *System::Caching::Surroundings.now]
          places = Places.new(slot)
          @seal = System::Caching::Seal.new(terms.map { |term| places.masked(term) }.join("\0"))
        end

        #: () -> Array[ProbeClient::CopyRequest]
        def requests = @shelf.open(@seal.name) { |entry| @seal.open(entry.read) } || []

        #: (Array[ProbeClient::CopyRequest]) -> void
        def keep(requests) = @shelf.write(@seal.name, @seal.close(requests))

        private

        #: (Slot) -> Array[String]
        def configuration_of(slot)
          files = slot.app_copy.sources.select { |path, _source| path.b.match?(CONFIGURATION) }
          VariantFiles.digests(files.sort.map(&:last)).values
        end
      end
    end
  end
end
