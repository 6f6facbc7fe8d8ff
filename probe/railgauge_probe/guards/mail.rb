# frozen_string_literal: true

module RailgaugeProbe
  module Guards
    # Lets no mail leave a trial. Building a message is the app's work, and sending it is not.
    module Mail
      # A delivery method that drops the message.
      class Nowhere
        def settings
          {}
        end

        def deliver!(_message)
        end
      end

      # With arguments, the method chooses a way of delivery. Without, it gives the one to use.
      Guards.wrap("Mail::Message", :delivery_method) do |original, arguments, _block|
        arguments.empty? ? Nowhere.new : original.call(*arguments)
      end
    end
  end
end
