# frozen_string_literal: true

module Railgauge
  module Config
    # Makes all the workloads of an experiment, from its `workloads`, `suite`, `primary` and `seeds`.
    class WorkloadListReader
      MAX_WRITTEN = 64 #: Integer
      # A suite or a built-in family is several workloads.
      MAX_EXPANDED = 128 #: Integer
      MAX_SEEDS = 16 #: Integer

      # @rbs @folder: Folder
      # @rbs @experiment: Section

      #: (Folder, Section) -> void
      def initialize(folder, experiment)
        @folder = folder
        @experiment = experiment
      end

      #: () -> Array[Workload]
      def read
        workloads = entries.flat_map { |name, node| WorkloadReader.new(@folder, name, node).read }
        refuse_too_many(workloads)
        refuse_same_names(workloads)
        workloads = Primaries.new(workloads, @experiment["primary"]).settle.map { |workload| located(workload) }

        seeds = @experiment.read("seeds") { |field| seeds(field) }
        return workloads unless seeds

        workloads.flat_map { |workload| mixes(workload, seeds) }
      end

      private

      # The experiment's `primary` is given for each of its workloads.
      #: (Workload) -> Workload
      def located(workload)
        workload.with(locations: @experiment.locations.slice("primary").merge(workload.locations))
      end

      #: () -> Hash[String, Node]
      def entries
        suite = @experiment["suite"]
        return written_entries unless suite

        shorthand = {"suite" => Node.map({"suite" => suite.node}, suite.location)}
        @experiment.key?("workloads") ? written_entries.merge(shorthand) : shorthand
      end

      #: () -> Hash[String, Node]
      def written_entries = NamedEntries.new("workloads", Keys::WORKLOAD, most: MAX_WRITTEN).read(@experiment)

      #: (Array[Workload]) -> void
      def refuse_too_many(workloads)
        first_too_many = workloads.at(MAX_EXPANDED)
        return unless first_too_many

        raise InputError.new("there are #{workloads.size} workloads, and the most is #{MAX_EXPANDED}",
          at: first_too_many.location, hint: "choose some with `only` or `category`")
      end

      #: (Array[Workload]) -> void
      def refuse_same_names(workloads)
        namesakes = workloads.group_by(&:name).values.find { |group| group.size > 1 }
        return unless namesakes

        latest = namesakes.fetch(-1)
        raise InputError.new("two workloads are named #{Wording.quote(latest.name)}",
          at: latest.location, hint: "rename one, or leave it out of its suite with `only`")
      end

      #: (Field) -> Array[Integer]
      def seeds(field)
        seeds = field.filled_list.map { |item| item.integer(0, ExperimentReader::MAX_SEED) }
        field.refuse("a seed is listed twice", hint: "each gives one mix") if seeds.uniq != seeds
        return seeds if seeds.size <= MAX_SEEDS

        field.refuse("there are #{seeds.size} seeds, and the most is #{MAX_SEEDS}", hint: "a few are enough")
      end

      # Only an app has a mix of actions.
      #: (Workload, Array[Integer]) -> Array[Workload]
      def mixes(workload, seeds)
        return [workload] unless workload.kind_traits.serves_http

        seeds.map do |seed|
          workload.with(name: "#{workload.name} (seed #{seed})", mix_seed: seed, mix_of: workload.name)
        end
      end
    end
  end
end
