require_relative "boot"

require "rails"
require "active_record/railtie"
require "action_controller/railtie"
require "action_view/railtie"

Bundler.require

module Forum
  # A discussion forum that exists to be measured, so its only settings are production's.
  class Application < Rails::Application
    config.load_defaults 7.2

    config.enable_reloading = false
    config.eager_load = true
    config.public_file_server.enabled = false
    config.cache_store = :null_store

    config.logger = ActiveSupport::TaggedLogging.new(ActiveSupport::Logger.new($stdout))
    config.log_level = :warn
    config.log_tags = [:request_id]
    config.filter_parameters += [:password]

    # The fallback guards nothing: the data is made up and the passwords are published.
    config.secret_key_base = ENV.fetch("SECRET_KEY_BASE", "forum" * 26)
  end
end
