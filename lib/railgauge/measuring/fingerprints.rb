# frozen_string_literal: true

module Railgauge
  module Measuring
    # Digests of all that one workload's trials depend on, each under a name that an error can quote. The names are
    # stored, so they must not be reworded.
    class Fingerprints
      PLATFORM = / \[[^\]]*\]\z/ #: Regexp

      # @rbs @workload: Workload
      # @rbs @launches: Array[Rubies::Launch]
      # @rbs @files: Staging::VariantFiles

      #: (Workload, Array[Rubies::Launch], Staging::VariantFiles) -> void
      def initialize(workload, launches, files)
        @workload = workload
        @launches = launches
        @files = files
      end

      # What must be the same for a run to resume.
      #: () -> Hash[String, String]
      def for_resuming
        rubies = of_rubies { |launch| launch.ruby.fingerprint }
        urls = @launches.map { |launch| Staging::DataProvisioner.url_for(launch) }
        database = {"the DATABASE_URL of #{@workload.name}" => System::Secrets.trace(urls.join)}
        preloads = Staging::VariantFiles.digests(@launches.flat_map(&:preloads))
        @files.fingerprints.merge(rubies, database, preloads)
      end

      # What must be the same for an earlier pilot's sizes to hold. The seed and the rules of the verdict need not be.
      #: (Array[Staging::Slot]) -> Array[String]
      def for_sizing(slots)
        experiment = Experiment.new(name: "", workloads: [@workload], variants: @launches.map(&:variant))
        settings = Store::Planning.new(experiment, {}, host: nil).digest
        gems = slots.map { |slot| slot.gems.versions.to_s }
        host = System::Host.description
        [settings, *for_resuming.values, *gems, "#{host.cores} of #{host.cpu}, #{host.cpu_quota}"]
      end

      # What must be the same on every host of a run, as it is stored. Their platforms may differ.
      #: () -> Hash[String, String]
      def across_hosts
        rubies = of_rubies { |launch| portable_name(launch) }
        digests = @files.identity.merge(rubies, {"the version of Railgauge" => VERSION})
        digests.to_h { |name, digest| [System::Utf8.scrubbed(name), System::Utf8.scrubbed(digest)] }
      end

      private

      #: () { (Rubies::Launch) -> String } -> Hash[String, String]
      def of_rubies = @launches.to_h { |launch| [Pilot.ruby_key(launch.variant.name), yield(launch)] }

      # A build's folder is named by what went into it.
      #: (Rubies::Launch) -> String
      def portable_name(launch)
        ruby = launch.ruby
        return ruby.description.sub(PLATFORM, "") unless launch.variant.build

        File.basename(File.dirname(ruby.executable, 2))
      end
    end
  end
end
