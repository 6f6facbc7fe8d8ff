# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Routing
      # One of an app's Active Record models, as probe/tasks/routes.rb reports it.
      class Model < Reading
        defaults key: "id", columns: [], handles: [], parents: {}, visible: {}, owned: nil, empty: false, field: nil

        # That of its class.
        attr_reader :name #: String
        # What a path or a controller may call it, starting with the singular.
        attr_reader :words #: Array[String]
        attr_reader :key #: String
        attr_reader :columns #: Array[String]
        # The columns that may stand for a row, beside its `to_param`.
        attr_reader :handles #: Array[String]
        # By the name of each `belongs_to`, that of its class.
        attr_reader :parents #: Hash[String, String]
        # The conditions for a row that is not deleted, private or the like.
        attr_reader :visible #: Hash[String, Literal::data]
        # Ruby for the rows of `account`.
        attr_reader :owned #: String?
        attr_reader :empty #: bool
        # The key under which a form sends its fields.
        attr_reader :param #: String
        # A text that is safe to change.
        attr_reader :field #: String?

        #: () -> String
        def word = words.fetch(0)

        # Ruby for those of these rows that anyone may see.
        #: (String) -> String
        def visible_among(rows) = visible.empty? ? rows : "#{rows}.where(#{Literal.of(visible)[1..-2]})"
      end
    end
  end
end
