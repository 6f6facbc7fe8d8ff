# frozen_string_literal: true

module Railgauge
  module Audit
    # Something that could be mended, with its cost and, if mending it is mechanical, the edits that do.
    class Lead < Value
      defaults file: nil, line: nil, times: nil, edits: [], obstacle: nil, table: nil, grows: false
      defaults action: nil, action_share: 0.0

      attr_reader :code #: String
      attr_reader :message #: String
      # From the app's root. Nil for what lies at no one line.
      attr_reader :file #: String?
      attr_reader :line #: Integer?
      # For each action of the mix. Mending it can gain no more.
      attr_reader :seconds #: Float
      attr_reader :times #: Float?
      # The one in which it costs most, if that is known.
      attr_reader :action #: String?
      # Of that action's time.
      attr_reader :action_share #: Float
      attr_reader :edits #: Array[Search::Code::Edit]
      # Why it has no edits, if others of its kind may.
      attr_reader :obstacle #: String?
      # The one whose writes its edits make slower.
      attr_reader :table #: String?
      # Whether it costs more with more data.
      attr_reader :grows #: bool

      #: () -> String?
      def place = file && "#{file}:#{line}"

      # The same at another size of the data.
      #: () -> [String, String?, String?]
      def identity = [code, place, table]

      # What grows comes first, and then what costs most.
      #: () -> [Integer, Float]
      def rank = [grows ? 0 : 1, -seconds]
    end
  end
end
