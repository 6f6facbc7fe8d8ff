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

          @of_all << caveat("The jobs of #{@workload} were", reason, clause: "the jobs were not run").with(undermines:)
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

        #: (Array[String], String) -> Caveat
        def of_classes(names, reason)
          verb = names.one? ? "was" : "were"
          few = (names.size > MOST_NAMED) ? "#{names.size} kinds of job" : names.join(" and ")
          caveat("On #{@workload}, #{names.join(" and ")} #{verb}", reason, clause: "#{few} #{verb} not run")
        end

        #: (String, String, clause: String) -> Caveat
        def caveat(opening, reason, clause:)
          message = System::Masking::Known.scrub("#{opening} only counted, in all variants, because #{reason}.")
          Caveat.new(code: CODE, message:, workload: @workload, clause: System::Masking::Known.scrub(clause))
        end
      end
    end
  end
end
