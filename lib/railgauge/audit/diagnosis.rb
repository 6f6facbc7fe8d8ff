# frozen_string_literal: true

module Railgauge
  module Audit
    # What an audit knows before it tries any patch.
    class Diagnosis < Value
      attr_reader :profile #: Profiles::Profile
      # In the order in which they are to be tried.
      attr_reader :leads #: Array[Lead]
      # Nil unless there were two sizes.
      attr_reader :growth #: Array[ActionGrowth]?
      # The names of those that the workload plays.
      attr_reader :actions #: Array[String]
      # By table, the actions that write to it.
      attr_reader :writers #: Hash[String, Array[String]]
      # It has read every file that a lead edits.
      attr_reader :sources #: Sources
      # It changes with the app, its scenario and its Ruby.
      attr_reader :digest #: String

      # Of an action's time, the most that mending it could gain.
      #: (Lead) -> Float
      def share_of(lead) = (lead.seconds / Evidence.seconds_in(profile.totals)).clamp(0.0, 1.0)
    end
  end
end
