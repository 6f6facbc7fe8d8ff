# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Sources
      # Gives the copy of a Rails app's database its schema, accounts and rows.
      class SeedsSource < Source
        TEMPLATE = File.join(ROOT, "workloads/init/seeds.rb") #: String
        SETUP = [["ruby", Files::SEEDS]].freeze #: Array[Array[String]]

        # @rbs @outline: Outline
        # @rbs @notify: notify

        #: (Outline, notify: notify) -> void
        def initialize(outline, notify:)
          super()
          @outline = outline
          @notify = notify
        end

        # @rbs override
        def gather(workload, _variant) = workload.with(setup: workload.setup | SETUP)

        # @rbs override
        def files = {Files::SEEDS => File.read(TEMPLATE, encoding: "UTF-8")}
      end
    end
  end
end
