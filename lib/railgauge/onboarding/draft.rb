# frozen_string_literal: true

module Railgauge
  module Onboarding
    # An action that `init` proposes, as lines of Ruby.
    class Draft < Value
      defaults weight: 1, problem: nil

      attr_reader :name #: String
      attr_reader :weight #: Integer
      attr_reader :lines #: Array[String]
      # Why it failed when it was tried.
      attr_reader :problem #: String?

      # Names are made plain, and any that repeat get a number.
      #: (Array[Draft]) -> Array[Draft]
      def self.named_apart(drafts)
        drafts.each_with_object([]) do |draft, named|
          plain = draft.name.scrub.downcase.gsub(/[^a-z0-9]+/, "_").gsub(/\A[_\d]+|_\z/, "")[0, 40].to_s.sub(/\A\z/, "home")
          named << draft.with(name: [plain, *(2..drafts.size).map { |number| "#{plain}_#{number}" }].difference(named.map(&:name)).first)
        end
      end
    end
  end
end
