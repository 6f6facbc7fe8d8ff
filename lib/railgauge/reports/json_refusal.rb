# frozen_string_literal: true

module Railgauge
  module Reports
    # One entry under `refusals` in the JSON of a report or a profile.
    class JsonRefusal < Value
      attr_reader :kind #: String
      attr_reader :target #: String
      attr_reader :variants #: Array[String]
      attr_reader :program #: String?
      attr_reader :line #: String?
      attr_reader :database #: String?
      attr_reader :nearest #: String?
      attr_reader :allow #: String?

      # Nil where no guard is known, since an empty list would say that nothing was refused.
      #: (Analysis::Fencing?) -> Array[JsonRefusal]?
      def self.all(fencing)
        return unless fencing&.guard

        fencing.refused.map do |refused|
          new(**refused.refusal.to_h.slice(*fields), variants: refused.variants, allow: refused.allow)
        end
      end
    end
  end
end
