# frozen_string_literal: true

module Railgauge
  # One query that an action sends more or less often in a variant's revision than in its baseline's.
  class QueryChange < Value
    defaults file: nil, line: nil

    attr_reader :workload #: String
    attr_reader :variant #: String
    attr_reader :action #: String
    # Without its values.
    attr_reader :sql #: String
    # The app's own line that sends it, as the variant numbers it. Nil if no line of the app's is on the way.
    attr_reader :file #: String?
    attr_reader :line #: Integer?
    # Both for each action.
    attr_reader :baseline #: Float
    attr_reader :count #: Float

    #: () -> Float
    def difference = count - baseline

    # Such as "app/models/story.rb:12".
    #: () -> String?
    def place = ("#{file}:#{line}" if file)
  end
end
