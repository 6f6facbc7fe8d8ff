# frozen_string_literal: true

module Railgauge
  module Onboarding
    # Something that `init` learns a scenario or its data from. Each is a class in sources/.
    #
    # `Init` calls the methods in the order in which they are written. The constructor comes before any long step, so
    # it refuses or names all that can be known at once.
    class Source
      # Long work that comes before the data is set up. Gives the workload, perhaps with more `setup`.
      #: (Workload, Variant) -> Workload
      def gather(workload, _variant) = workload

      # The text of each file that it needs in the app, by its path there. They are written before `setup` runs.
      #: () -> Hash[String, String]
      def files = {}

      # The app has its data now. Only a Rails app has a report.
      #: (Tryout, RouteReport?) -> void
      def study(_tryout, _report) = nil

      # The lines of the `sign_in` block, or nil if it knows of none.
      #: () -> Array[String]?
      def sign_in = nil

      # Under any names: they are made plain and distinct later.
      #: () -> Array[Draft]
      def actions = []

      # Takes the actions of the sources that know less than it does.
      #: (Array[Draft]) -> Array[Draft]
      def revise(drafts)
        own = actions
        own.empty? ? drafts : own
      end

      # Takes the actions as they fared when they were tried.
      #: (Array[Draft]) -> void
      def review(_tried) = nil

      # Paragraphs for the end of `init`, such as what it could not use.
      #: () -> Array[String]
      def remarks = []
    end
  end
end
