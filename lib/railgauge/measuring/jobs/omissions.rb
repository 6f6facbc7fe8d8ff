# frozen_string_literal: true

module Railgauge
  module Measuring
    module Jobs
      # Words the caveats about jobs that were only counted.
      class Omissions
        CODE = "jobs_not_run" #: String
        MOST_NAMED = 3 #: Integer

        # @rbs @workload: String
        # @rbs @names: Hash[String, Array[String]] -- of classes, by the reason
        # @rbs @of_all: Array[Caveat]

        #: (String) -> void
        def initialize(workload)
          @workload = workload
          @names = {}
          @of_all = []
        end

        # The reason follows "because". Without the name of a class, it holds for all jobs.
        #: (String?, String, ?undermines: bool) -> void
        def add(name, reason, undermines: false)
          return (@names[reason] ||= []) << name if name

          @of_all << of_all(reason).with(undermines:)
        end

        # Those since the last time.
        #: () -> Array[Caveat]
        def take
          caveats = @of_all + @names.map { |reason, names| of_classes(names, reason) }
          @of_all = []
          @names = {}
          caveats
        end

        private

        #: (String) -> Caveat
        def of_all(reason)
          caveat("The jobs of #{@workload} had no worker, in any variant", reason, clause: "the jobs were not timed")
        end

        #: (Array[String], String) -> Caveat
        def of_classes(names, reason)
          verb = names.one? ? "was" : "were"
          few = (names.size > MOST_NAMED) ? "#{names.size} kinds of job" : names.join(" and ")
          fact = "On #{@workload}, #{names.join(" and ")} #{verb} only counted, in all variants"
          caveat(fact, reason, clause: "#{few} #{verb} not run")
        end

        #: (String, String, clause: String) -> Caveat
        def caveat(fact, reason, clause:)
          message = System::Masking::Known.scrub("#{fact}, because #{reason}.")
          Caveat.new(code: CODE, message:, workload: @workload, clause: System::Masking::Known.scrub(clause))
        end
      end
    end
  end
end
