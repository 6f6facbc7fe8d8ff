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

      # A CI job has no key. Rails then reads the credentials as empty, unless the app insists on one.
      if ENV["RAILGAUGE_MASTER_KEY"] == "optional"
        Guards.wrap("Rails::Application::Configuration", :require_master_key) { false }
      end
    end
  end
end
