# frozen_string_literal: true

module Railgauge
  module Traffic
    module Records
      # A piece of Ruby that a scenario wants run in the app.
      class Declaration < Value
        EXAMPLE = 'write `records :post, "Post.order(:id).limit(100).map(&:to_param)"`' #: String

        attr_reader :code #: String
        attr_reader :location #: Location?

        # The subject is what the scenario's line starts with.
        #: (String, Request::argument, Thread::Backtrace::Location?) -> Declaration
        def self.read(subject, code, frame)
          unless code.is_a?(String) && code.b.match?(/\A[^\0]*\z/) && code.b.match?(/\S/)
            raise InputError.new("#{subject} needs a String of Ruby, which runs in the app", hint: EXAMPLE)
          end

          new(code:, location: frame && Location.new(file: frame.path.to_s, line: frame.lineno))
        end
      end
    end
  end
end
