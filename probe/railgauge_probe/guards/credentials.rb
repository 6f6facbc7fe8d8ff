# frozen_string_literal: true

module RailgaugeProbe
  module Guards
    # Tells of Rails' credentials as they are decrypted, and so before the app can print them or crash.
    module Credentials
      Guards.wrap("ActiveSupport::EncryptedFile", :read) do |original, arguments, _block|
        text = original.call(*arguments)
        Secrets.tell_credentials(text, original.receiver.key)
        text
      end
    end
  end
end
